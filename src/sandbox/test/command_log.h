/* Keeps the commands that ran, for a manifest's `trace` steps and assertions. */
#pragma once

#include "sandbox/sandbox.h"

#define COMMAND_LOG_LIMIT 100000 /* commands */
#define COMMAND_LOG_MEGABYTES 64 /* of their text */
#define COMMAND_LOG_EXCESS \
	"more than " G_STRINGIFY(COMMAND_LOG_LIMIT) " commands, or " G_STRINGIFY( \
		COMMAND_LOG_MEGABYTES) " MiB of them"

/*
 * Starts a log, which the sandbox owns. With `changes`, each entry also lists what its command
 * changed, which costs two snapshots a command.
 */
struct command_log *command_log_start(struct sandbox *sandbox, bool changes);
void command_log_clear(struct command_log *log);

/*
 * Returns a borrowed list with a compound for each command, in the order in which they began. The
 * keys are in mcfork-manifest(5). It is NULL past a limit.
 */
const struct nbt *command_log_entries(const struct command_log *log);

/* The names under which a log keeps the writes of `data`, followed by NULL. */
extern const char *const command_log_data_commands[];
/* Returns those writes as a borrowed list of outputs on the channel "data", or NULL as above. */
const struct nbt *command_log_data_outputs(const struct command_log *log);
