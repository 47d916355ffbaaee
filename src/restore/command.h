/* The text of the summon and ride commands of a plan. */
#pragma once

#include "restore/riders.h"

/* Whether the game can summon at a record's position. */
bool plan_in_range(const struct record *record);

enum summon_style {
	SUMMON_DRY_RUN,	 /* /summon ... */
	SUMMON_FUNCTION, /* no slash, and in the fork's dimension; also what is sent */
};

/*
 * Replaces `out` with a record's command: one line, free of control bytes. It reads the file.
 * ERROR_INPUT, with only the reason as its message, means that the record can have no command.
 */
bool plan_command(const struct fork *fork, size_t index, enum summon_style style, GString *out,
		  GError **error);

/* The same as the plan sends it: without the passengers that are mounted afterwards. */
bool plan_summon(const struct plan *plan, size_t index, enum summon_style style, GString *out,
		 GError **error);

/* Replaces `out` with a mount's ride command. */
bool plan_ride(const struct plan *plan, const struct mount *mount, enum summon_style style,
	       GString *out, GError **error);

/* Adds a record's summon, unless it is carried, and the mounts that follow it, as new strings. */
bool plan_list_commands(const struct plan *plan, size_t index, enum summon_style style,
			GPtrArray *commands, GError **error);

/*
 * Appends what follows a command's coordinates: a space and the NBT, or nothing. It fails for the
 * same records as plan_command, but is much quicker, since it prints no numbers.
 */
bool command_append_tail(GString *out, const struct fork *fork, size_t index, GError **error);
