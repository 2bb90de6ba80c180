/* Makes the calls of a script that export_calls.py wrote: export_replay SCRIPT REPLIES PASSES.
 * It prints the processor's seconds for each pass. FUNCTIONS is the list of the library's, in order.
 * Each text and reply has an allocation of just its size, so that valgrind sees any byte past it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "hexwar.h"

enum { NUMBER, TEXT, HANDLE, RESULT, LAST, MOST = 8 };
typedef int32_t (*function)(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t);

static void *functions[] = {FUNCTIONS};
static int64_t handles[1 << 15];
static char *last;

static int make_call(FILE *script, FILE *replies) {
    int64_t head[3], pair[2], a[MOST] = {0};
    char *texts[MOST] = {0};
    if (fread(head, 8, 3, script) != 3) return 0;
    int64_t capacity = head[1], count = head[2];
    for (int n = 0; n < count && fread(pair, 8, 2, script) == 2; n++) {
        int64_t kind = pair[0], value = pair[1];
        if (kind == TEXT && fread(texts[n] = malloc(value), 1, value, script) != (size_t)value) exit(2);
        a[n] = kind == TEXT     ? (intptr_t)texts[n]
               : kind == HANDLE ? handles[value]
               : kind == RESULT ? (intptr_t)&handles[value]
               : kind == LAST   ? (intptr_t)last
                                : value;
    }
    char *reply = capacity < 0 ? NULL : malloc(capacity);
    a[count] = (intptr_t)reply;
    a[count + 1] = llabs(capacity);
    int code = ((function)functions[head[0]])(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    if (replies) fprintf(replies, "%d%s\n", code, capacity > 0 ? reply : "");
    for (int n = 0; n < count; n++) free(texts[n]);
    free(last);
    last = reply;
    return 1;
}

int main(int count, char **words) {
    if (count != 4) return 2;
    FILE *script = fopen(words[1], "rb"), *replies = fopen(words[2], "wb");
    for (int pass = 0; pass < atoi(words[3]); pass++) {
        clock_t began = clock();
        rewind(script);
        while (make_call(script, pass ? NULL : replies)) continue;
        printf("%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);
        fflush(stdout);
    }
    free(last);
    return fclose(script) | fclose(replies);
}
