// The commands of bindings/tests/pack, and what the two test programs share.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cardscript.h"

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), exit(1)))

static const char *after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    CHECK(found);
    return found + strlen(key);
}

static int number(const char *text, const char *key) { return atoi(after(text, key)); }

static void siphon(void *user, cardscript_cx cx, const char *told) {
    char text[200];
    const char *reading;
    int me = number(told, "\"me\": {\"Entity\": "), who = number(told, "\"who\": {\"Entity\": ");
    ++*(int *)user;
    if (number(told, "\"stage\": ") == 0) {
        snprintf(text, sizeof text, "{\"Counter\": [{\"Entity\": %d}, \"vigor\"]}", me);
        CHECK(cardscript_read(cx, text, &reading) == CARDSCRIPT_OK);
        double amount = atof(after(told, "\"amounts\": {\"n\": ")) + number(reading, "{\"Number\": ");
        snprintf(text, sizeof text, "{\"Call\": [[{\"Damage\": [{\"Entity\": %d}, %.17g]}]]}", who, amount);
    } else {
        snprintf(text, sizeof text, "{\"Last\": [{\"Heal\": [{\"Entity\": %d}, %d]}]}", me, number(told, "\"last\": "));
    }
    CHECK(cardscript_return(cx, text) == CARDSCRIPT_OK);
}

static void gamble(void *user, cardscript_cx cx, const char *told) {
    char text[300] = "{\"Last\": [{\"SetData\": [[\"10\"], 0.5]}, {\"SetData\": [[\"9\"], 0.5]}]}";
    int me = number(told, "\"me\": {\"Entity\": ");
    (void)user;
    if (number(told, "\"stage\": ") == 0) {
        snprintf(text, sizeof text,
                 "{\"Call\": [[{\"Gain\": [{\"Entity\": %d}, \"vigor\", 1]}, "
                 "{\"ChooseOption\": [{\"Entity\": %d}, [\"Cards\", \"Notes\"]]}]]}",
                 me, me);
    } else if (number(told, "\"last\": ") == 1) {
        snprintf(text, sizeof text, "{\"Last\": [{\"Draw\": [{\"Entity\": %d}, 1]}]}", me);
    }
    CHECK(cardscript_return(cx, text) == CARDSCRIPT_OK);
}

static void boom(void *user, cardscript_cx cx, const char *told) {
    (void)user, (void)told;
    CHECK(cardscript_return(cx, "{\"Fail\": [\"exception\", \"boom\"]}") == CARDSCRIPT_OK);
}

static int siphons;

static cardscript_server open_with_commands(void) {
    cardscript_server server = cardscript_open(CARDSCRIPT_JSON);
    const char *spec = "{\"name\": \"SIPHON\", \"params\": [{\"name\": \"n\"}], \"acts_on\": \"TargetOrFoe\"}";
    CHECK(cardscript_add_command(server, spec, siphon, &siphons, NULL) == CARDSCRIPT_OK);
    CHECK(cardscript_add_command(server, "{\"name\": \"GAMBLE\"}", gamble, NULL, NULL) == CARDSCRIPT_OK);
    CHECK(cardscript_add_command(server, "{\"name\": \"BOOM\"}", boom, NULL, NULL) == CARDSCRIPT_OK);
    return server;
}

static const char *ask(cardscript_server server, const char *request) {
    const char *replies;
    CHECK(cardscript_send(server, request, &replies) == CARDSCRIPT_OK);
    return replies;
}

// What the reply of that kind holds, between two texts. The caller frees it.
static char *wrapped(const char *before, const char *replies, const char *kind, const char *end) {
    const char *held = after(replies, kind);
    int length = (int)strcspn(held, "\n") - 1;
    size_t size = strlen(before) + (size_t)length + strlen(end) + 1;
    char *text = malloc(size);
    CHECK(text);
    snprintf(text, size, "%s%.*s%s", before, length, held, end);
    return text;
}

static char *save(cardscript_server server, const char *before, const char *end) {
    return wrapped(before, ask(server, "\"Save\""), "{\"Saved\": ", end);
}
