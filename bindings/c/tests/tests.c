// Runs under valgrind. Usage: tests bindings/tests/pack

#include <pthread.h>

#include "commands.h"

static const char *pack;

static cardscript_server playing(cardscript_server server) {
    CHECK(cardscript_load_pack(server, "main", &pack, 1, NULL) == CARDSCRIPT_OK);
    ask(server, "{\"New\": [\"bench\", 1]}");
    ask(server, "{\"Act\": \"Start\"}");
    return server;
}

static void check_refusal(cardscript_server server, const char *request, cardscript_code code, const char *says) {
    const char *replies;
    char *before = save(server, "", "");
    CHECK(cardscript_send(server, request, &replies) == code);
    CHECK(strstr(replies, says) && strstr(replies, cardscript_code_name(code)));
    char *now = save(server, "", "");
    CHECK(strcmp(before, now) == 0);
    free(before), free(now);
}

static void refusals_have_codes_and_change_nothing(void) {
    cardscript_server server = playing(open_with_commands());
    check_refusal(server, "{\"Act\": {\"Play\": [2]}}", CARDSCRIPT_CANNOT_AFFORD, "Gold");
    check_refusal(server, "{\"Act\": {\"Play\": [3]}}", CARDSCRIPT_COMMAND, "boom");
    check_refusal(server, "{\"Pack\": [\"main\", {\"a.hex\": \"Card(a, {Scrip})\"}]}", CARDSCRIPT_MISTAKES, "Script");
    const char *malformed[] = {"{", "\"Nope\"", "\xff\xfe", "{\"Act\": {\"Play\": [-1]}}", "[[[[", "\"Poll\" \"Poll\""};
    for (size_t at = 0; at < sizeof malformed / sizeof *malformed; at++) {
        check_refusal(server, malformed[at], CARDSCRIPT_BAD_REQUEST, "message");
    }
    CHECK(cardscript_add_command(server, "{\"name\": \"1 2\"}", boom, NULL, NULL) == CARDSCRIPT_MISTAKES);
    CHECK(cardscript_add_command(server, "{\"nme\": 1}", boom, NULL, NULL) == CARDSCRIPT_BAD_REQUEST);
    CHECK(cardscript_close(playing(server)) == CARDSCRIPT_OK);
}

static void a_command_reads_the_game_and_a_copy_goes_its_own_way(void) {
    cardscript_server server = playing(open_with_commands()), copy;
    const char *health = "{\"Evaluate\": [1, \"HEALTH\"]}";
    ask(server, "{\"Edit\": [{\"SetCounter\": [{\"Entity\": 0}, \"vigor\", 3]}]}");
    CHECK(cardscript_copy(server, &copy) == CARDSCRIPT_OK && copy != server);
    siphons = 0;
    ask(copy, "{\"Act\": {\"Play\": [0]}}");
    CHECK(siphons >= 2 && strstr(ask(server, health), "{\"Evaluated\": \"20\"}"));
    CHECK(cardscript_close(server) == CARDSCRIPT_OK);
    CHECK(strstr(ask(copy, health), "{\"Evaluated\": \"15\"}"));
    CHECK(cardscript_close(copy) == CARDSCRIPT_OK);
}

static void null_and_closed_arguments_are_refused(void) {
    cardscript_server server = cardscript_open(CARDSCRIPT_JSON), closed = cardscript_open(CARDSCRIPT_HEX), copy = 1;
    const char *replies = NULL, *nothing = NULL, *not_utf8 = "\xff";
    cardscript_file file = {NULL, "a.hex", NULL, 4}, nameless = {NULL, NULL, "", 0};
    CHECK(cardscript_open(7) == 0 && cardscript_close(closed) == CARDSCRIPT_OK);
    cardscript_code codes[] = {
        cardscript_close(closed),
        cardscript_close(0),
        cardscript_copy(closed, &copy),
        cardscript_copy(server, NULL),
        cardscript_send(closed, "Packs", &replies),
        cardscript_send(UINT64_MAX, "Packs", NULL),
        cardscript_send(server, NULL, NULL),
        cardscript_load_pack(closed, "main", &pack, 1, NULL),
        cardscript_load_pack(server, NULL, &pack, 1, NULL),
        cardscript_load_pack(server, "main", NULL, 1, NULL),
        cardscript_load_pack(server, "main", &pack, 0, NULL),
        cardscript_load_pack(server, "main", &pack, SIZE_MAX, NULL),
        cardscript_load_pack(server, "main", &nothing, 1, NULL),
        cardscript_load_pack(server, "main", &not_utf8, 1, NULL),
        cardscript_load_files(server, "main", NULL, 1, NULL),
        cardscript_load_files(server, "main", &file, 1, NULL),
        cardscript_load_files(server, "main", &nameless, 1, NULL),
        cardscript_add_command(server, NULL, boom, NULL, NULL),
        cardscript_add_command(server, "{\"name\": \"A\"}", NULL, NULL, NULL),
        cardscript_read(0, "\"Round\"", NULL),
        cardscript_return(server, "{\"Done\": 0}"),
    };
    for (size_t at = 0; at < sizeof codes / sizeof *codes; at++) CHECK(codes[at] == CARDSCRIPT_BAD_ARGUMENT);
    CHECK(copy == 0 && replies && !*replies);
    CHECK(strcmp(cardscript_code_name(1000), "Unknown") == 0);
    CHECK(cardscript_close(server) == CARDSCRIPT_OK);
}

static cardscript_cx ended;

static void unruly(void *user, cardscript_cx cx, const char *told) {
    cardscript_server own = *(cardscript_server *)user, copy;
    (void)told;
    CHECK(cardscript_send(own, "\"Poll\"", NULL) == CARDSCRIPT_IN_USE);
    CHECK(cardscript_copy(own, &copy) == CARDSCRIPT_IN_USE && cardscript_close(own) == CARDSCRIPT_IN_USE);
    CHECK(cardscript_read(ended, "\"Round\"", NULL) == CARDSCRIPT_BAD_ARGUMENT);
    CHECK(cardscript_read(cx, NULL, NULL) == CARDSCRIPT_BAD_ARGUMENT);
    CHECK(cardscript_read(cx, "{", NULL) == CARDSCRIPT_BAD_REQUEST);
    CHECK(cardscript_read(cx, "{\"About\": {\"Card\": 4000000000}}", NULL) == CARDSCRIPT_INVALID);
    CHECK(cardscript_return(cx, NULL) == CARDSCRIPT_BAD_ARGUMENT);
    ended = cx;
}

static void a_handler_cannot_reach_its_own_server_or_an_ended_call(void) {
    cardscript_server server = open_with_commands();
    CHECK(cardscript_add_command(server, "{\"name\": \"UNRULY\"}", unruly, &server, NULL) == CARDSCRIPT_OK);
    playing(server);
    for (int times = 0; times < 2; times++) {
        check_refusal(server, "{\"Act\": {\"Run\": [0, \"[UNRULY]\"]}}", CARDSCRIPT_COMMAND, "invalid");
    }
    CHECK(ended && cardscript_return(ended, "{\"Done\": 0}") == CARDSCRIPT_BAD_ARGUMENT);
    CHECK(cardscript_close(server) == CARDSCRIPT_OK);
}

static void files_in_memory_may_be_utf16_and_have_mods(void) {
    cardscript_server server = cardscript_open(CARDSCRIPT_HEX);
    const char utf16[] = "\xff\xfe" "C\0a\0r\0d\0(\0a\0)\0", patch[] = "Patch(Card, a, {Name: Ace})";
    cardscript_file files[] = {{"aces", "b.hex", patch, sizeof patch - 1}, {NULL, "a.hex", utf16, sizeof utf16 - 1}};
    CHECK(cardscript_load_files(server, "main", files, 2, NULL) == CARDSCRIPT_OK);
    CHECK(strstr(ask(server, "Describe(a)"), "name: Ace") && strstr(ask(server, "Packs"), "mods: [aces]"));
    CHECK(cardscript_close(server) == CARDSCRIPT_OK);
}

static void *play_a_card(void *server) {
    ask(*(cardscript_server *)server, "{\"Act\": {\"Play\": [1]}}");
    return NULL;
}

static void servers_run_on_any_threads(void) {
    cardscript_server servers[2] = {playing(open_with_commands())};
    pthread_t threads[2];
    CHECK(cardscript_copy(servers[0], &servers[1]) == CARDSCRIPT_OK);
    for (int at = 0; at < 2; at++) CHECK(pthread_create(&threads[at], NULL, play_a_card, &servers[at]) == 0);
    for (int at = 0; at < 2; at++) {
        CHECK(pthread_join(threads[at], NULL) == 0 && strstr(ask(servers[at], "\"Poll\""), "Notes"));
        CHECK(cardscript_close(servers[at]) == CARDSCRIPT_OK);
    }
}

int main(int count, const char **arguments) {
    CHECK(count == 2);
    pack = arguments[1];
    // Programs have these numbers compiled in.
    CHECK(CARDSCRIPT_BAD_REQUEST + 18 == CARDSCRIPT_FORBIDDEN && CARDSCRIPT_COMMAND == 34);
    refusals_have_codes_and_change_nothing();
    a_command_reads_the_game_and_a_copy_goes_its_own_way();
    null_and_closed_arguments_are_refused();
    a_handler_cannot_reach_its_own_server_or_an_ended_call();
    files_in_memory_may_be_utf16_and_have_mods();
    servers_run_on_any_threads();
    puts("the C library passes");
    return 0;
}
