// See bindings/tests/same_saves.py.

#include "commands.h"

int main(int count, const char **arguments) {
    for (int at = 1; at + 2 < count; at += 3) {
        char request[200];
        cardscript_server server = open_with_commands();
        CHECK(cardscript_load_pack(server, "main", arguments + at, 1, NULL) == CARDSCRIPT_OK);
        snprintf(request, sizeof request, "{\"New\": [\"%s\", \"%s\"]}", arguments[at + 1], arguments[at + 2]);
        ask(server, request);
        const char *replies = ask(server, "{\"Act\": \"Start\"}");
        for (int decisions = 1; !strstr(replies, "{\"Done\": \"Over\"}"); decisions++) {
            char *next = wrapped("", ask(server, "{\"Advise\": [\"Random\", 1]}"), "{\"Advice\": ", "");
            replies = ask(server, next);
            free(next);
            if (decisions % 7 == 0) {
                next = save(server, "{\"Load\": ", "}");
                replies = ask(server, next);
                free(next);
            }
        }
        char *saved = save(server, "", "");
        puts(saved);
        free(saved);
        CHECK(cardscript_close(server) == CARDSCRIPT_OK);
    }
    return 0;
}
