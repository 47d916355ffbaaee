/* A sandbox for tests of game commands. Each check fails the test with the game's reply. */
#pragma once

#include "sandbox/command/run.h"
#include "tests/support/scratch.h"

/* Of the default version, with Steve, and with the datapack in ./pack if there is one. */
struct sandbox *test_sandbox(void);

/* Returns the command's result. */
int32_t succeeds(struct sandbox *sandbox, const char *command);
/* Softly. */
void fails(struct sandbox *sandbox, const char *command);
/* With a hard error that has these words. */
void refuses(struct sandbox *sandbox, const char *command, enum error_code code, const char *words);

/* `where` is what would follow `data get`, such as "entity @n Pos". */
void assert_data(struct sandbox *sandbox, const char *where, const char *snbt);
