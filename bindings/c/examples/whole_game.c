// Two bots play a duel to its end. Usage: whole_game content/duel

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cardscript.h"

static cardscript_server server;

// Gives the replies, which last until the next call.
static const char *ask(const char *request) {
    const char *replies;
    cardscript_code code = cardscript_send(server, request, &replies);
    if (code != CARDSCRIPT_OK) {
        fprintf(stderr, "%s: %s", cardscript_code_name(code), replies);
        exit(EXIT_FAILURE);
    }
    return replies;
}

// The rest of the reply that starts with those letters. A real game would use its JSON or Hex parser.
static const char *reply(const char *replies, const char *start) {
    for (const char *line = replies; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, start, strlen(start)) == 0) return line + strlen(start);
    }
    return NULL;
}

int main(int count, const char **arguments) {
    const char *replies;
    server = cardscript_open(CARDSCRIPT_HEX);
    if (cardscript_load_pack(server, "main", arguments + 1, (size_t)count - 1, &replies) != CARDSCRIPT_OK) {
        fprintf(stderr, "usage: whole_game PACK [MOD...]\n%s", replies);
        return EXIT_FAILURE;
    }
    ask("New((), 1)");
    for (replies = ask("Act(Start)"); !reply(replies, "Done(Over)");) {
        // Advice is written as the request that follows it.
        const char *advice = reply(ask("Advise(Greedy, 1)"), "Advice(");
        char request[1000];
        if (!advice) return EXIT_FAILURE;
        snprintf(request, sizeof request, "%.*s", (int)strcspn(advice, "\n") - 1, advice);
        puts(request);
        replies = ask(request);
    }
    fputs(ask("Inspect(Outcome)"), stdout);
    cardscript_close(server);
    return EXIT_SUCCESS;
}
