// cardscript: a scripting engine for card-game effects. Written by bindings/generate.sh.
//
// You own each server until you close it, and nothing else: never free a text that the library gives you.
// The library keeps no pointer that you give it, but a handler and its `user`.
// Texts are UTF-8 and end with a zero byte. A pointer must be valid or null, and `replies` and `reading` may be null.
// A server is for one thread at a time. Different servers share nothing that changes.

#ifndef CARDSCRIPT_H
#define CARDSCRIPT_H

#include <stddef.h>
#include <stdint.h>

// Messages are JSON.
#define CARDSCRIPT_JSON 0

// Messages are Hex.
#define CARDSCRIPT_HEX 1

// How a call went. Those above 0 are the protocol's refusals, which leave the game as it was.
typedef enum {
    // The engine has a fault. The server can only be closed.
    CARDSCRIPT_PANIC = -3,
    // The server is carrying out a request, on another thread or around this handler.
    CARDSCRIPT_IN_USE = -2,
    // A pointer is null, a name or a path is not UTF-8, a server is closed, or a call is over.
    CARDSCRIPT_BAD_ARGUMENT = -1,
    // It was carried out.
    CARDSCRIPT_OK = 0,
    // The text is no request, or its wrappers are out of order.
    CARDSCRIPT_BAD_REQUEST = 1,
    // A request or a reply is too large, or there would be too many games or packs.
    CARDSCRIPT_TOO_LARGE = 2,
    // There is no game of that name.
    CARDSCRIPT_NO_GAME = 3,
    // There is no pack of that name.
    CARDSCRIPT_NO_PACK = 4,
    // That entity is no player.
    CARDSCRIPT_NO_PLAYER = 5,
    // The pack has no such language.
    CARDSCRIPT_NO_LANGUAGE = 6,
    // A pack, a script or an expression has mistakes.
    CARDSCRIPT_MISTAKES = 7,
    // A save or a replay does not fit the pack.
    CARDSCRIPT_UNREADABLE = 8,
    // A save, a replay or a saved entity was made with mods that the pack lacks.
    CARDSCRIPT_MISSING_MODS = 9,
    // It names what is not there, or is a setup or an edit that cannot be carried out.
    CARDSCRIPT_INVALID = 10,
    // Only another player or the host may do that.
    CARDSCRIPT_NOT_YOURS = 11,
    // An action is under way.
    CARDSCRIPT_BUSY = 12,
    // None is.
    CARDSCRIPT_IDLE = 13,
    // The encounter has its outcome.
    CARDSCRIPT_OVER = 14,
    // It has been started.
    CARDSCRIPT_ALREADY_STARTED = 15,
    // It is no player's turn, or the game is between fights and has none to start or end.
    CARDSCRIPT_NO_TURN = 16,
    // The hand has no such card.
    CARDSCRIPT_NOT_IN_HAND = 17,
    // The player has no such ability.
    CARDSCRIPT_NO_ABILITY = 18,
    // A modifier forbids the card, the ability or ending the turn, or the `If` of an `Activated` trigger fails.
    CARDSCRIPT_FORBIDDEN = 19,
    // It can only be a response.
    CARDSCRIPT_ONLY_RESPONDS = 20,
    // Its `PerTurn` or its `PerGame` has been reached.
    CARDSCRIPT_USED_UP = 21,
    // The zone `play` is full.
    CARDSCRIPT_NO_ROOM = 22,
    // It costs more than the player has.
    CARDSCRIPT_CANNOT_AFFORD = 23,
    // An opening requirement fails.
    CARDSCRIPT_REQUIREMENT = 24,
    // A hidden card stands in the way.
    CARDSCRIPT_HIDDEN = 25,
    // It has nothing to aim at.
    CARDSCRIPT_NO_TARGET = 26,
    // It cannot be aimed at that.
    CARDSCRIPT_WRONG_TARGET = 27,
    // It takes no target.
    CARDSCRIPT_TAKES_NO_TARGET = 28,
    // There is nothing to answer.
    CARDSCRIPT_NO_QUESTION = 29,
    // The question stays open.
    CARDSCRIPT_WRONG_ANSWER = 30,
    // There is nothing to undo or to redo.
    CARDSCRIPT_NO_HISTORY = 31,
    // A player may not take back an action that has told it something new.
    CARDSCRIPT_REVEALED = 32,
    // The action passed a limit, and has been rolled back.
    CARDSCRIPT_LIMIT = 33,
    // A game's own command has failed or panicked, and the action has been rolled back.
    CARDSCRIPT_COMMAND = 34,
} cardscript_code;

// A server, which keeps packs and games. No number is used twice, and 0 is none.
typedef uint64_t cardscript_server;

// A file of a pack, in memory.
typedef struct {
    // The name of its mod, or null if it is the pack's own.
    const char *mod_name;
    // Its path, with `/` between the parts.
    const char *path;
    // What it holds.
    const void *bytes;
    // How many bytes that is.
    size_t size;
} cardscript_file;

// One call of a handler. It is good on the handler's own thread, until the handler returns.
typedef uint64_t cardscript_cx;

// Carries a command out. `told` is a `Cx` of the protocol's, which lasts until it returns. It calls
// `cardscript_read` as it needs to, and then `cardscript_return`. It must not be left by `longjmp` or an exception.
typedef void (*cardscript_handler)(void *user, cardscript_cx cx, const char *told);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Opens a server with no pack, whose messages are in that dialect. It gives 0 for any other dialect.
cardscript_server cardscript_open(int dialect);

// Opens a server with the same commands, packs and games. The packs are shared, so it takes little time.
cardscript_code cardscript_copy(cardscript_server server, cardscript_server *copy);

// Frees a server, with its games and its latest replies.
cardscript_code cardscript_close(cardscript_server server);

// Carries out a request. `replies` gets a line for each reply, also when the request is refused, and is empty after
// a code below 0. That text lasts until the next call with this server.
cardscript_code cardscript_send(cardscript_server server, const char *request, const char **replies);

// Loads a pack under a name, usually `main`, from disk. The first path is its folder or its file, and the others are
// those of its mods. The replies are as for the request `Pack`.
cardscript_code cardscript_load_pack(cardscript_server server,
                                     const char *name,
                                     const char *const *paths,
                                     size_t count,
                                     const char **replies);

// The same from memory. Mods are laid over the pack in the order of their first files.
cardscript_code cardscript_load_files(cardscript_server server,
                                      const char *name,
                                      const cardscript_file *files,
                                      size_t count,
                                      const char **replies);

// Lets the packs that are loaded from now on use a command. `spec` is a `Spec` of the protocol's. The handler runs on
// the thread of each request, and `user` must last until this server and its copies are closed.
cardscript_code cardscript_add_command(cardscript_server server,
                                       const char *spec,
                                       cardscript_handler handler,
                                       void *user,
                                       const char **replies);

// In a handler, gives the `Reading` for a `Query`. That text lasts until the next read, or the handler's end.
cardscript_code cardscript_read(cardscript_cx cx, const char *query, const char **reading);

// In a handler, says what comes `Next`, such as `{"Last": [operation, …]}`. Without this the action fails.
cardscript_code cardscript_return(cardscript_cx cx, const char *next);

// The name of a code, such as `CannotAfford`, or `Unknown`. It lasts for ever.
const char *cardscript_code_name(int code);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CARDSCRIPT_H */
