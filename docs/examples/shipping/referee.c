/* Two bots play a battle that HexWar referees. Usage: referee hexwar.data SCENARIO SEED
 * Replies are JSON. A real game would parse them; this one needs no more than strstr. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hexwar.h"

static char reply[1 << 20], action[1 << 12];

static void check(int32_t code, const char *text) {
    if (code == HEXWAR_OK) return;
    fprintf(stderr, "error %d: %s\n", (int)code, text);
    exit(1);
}

static hexwar_library open_library(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *data = size > 0 ? malloc((size_t)size) : NULL;
    if (!data || fseek(file, 0, SEEK_SET) != 0 || fread(data, (size_t)size, 1, file) != 1) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(1);
    }
    fclose(file);
    hexwar_library library;
    check(hexwar_open(data, size, &library, reply, sizeof reply), reply);
    free(data); /* the library has its own copy */
    return library;
}

int main(int count, char **arguments) {
    if (count != 4) {
        fprintf(stderr, "usage: referee hexwar.data SCENARIO SEED\n");
        return 2;
    }
    hexwar_library library = open_library(arguments[1]);
    hexwar_battle battle;
    check(hexwar_new_battle(library, arguments[2], atoll(arguments[3]), NULL, &battle, reply, sizeof reply), reply);
    for (;;) {
        puts(reply); /* the events up to this decision */
        check(hexwar_status(battle, reply, sizeof reply), reply);
        if (strstr(reply, "\"over\":true")) break;
        const char *bot = strstr(reply, "\"side\":0") ? "veteran" : "tactician";
        check(hexwar_decide(battle, bot, 0, 0, action, sizeof action), action);
        check(hexwar_apply(battle, action, NULL, reply, sizeof reply), reply);
    }
    puts(reply);
    check(hexwar_free(battle, reply, sizeof reply), reply);
    check(hexwar_close(library, reply, sizeof reply), reply);
    return 0;
}
