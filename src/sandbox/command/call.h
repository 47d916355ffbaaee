/*
 * What a game command is written against. A command is a table of forms, listed in commands.def:
 *
 *   {"tag <targets:entities> add <name:word>", tag_add},
 *   {"time <how:set|add> <ticks:time>", time_change},
 *   {"give <targets:players> <item:item> [<count:int(1..6400)>]", give},
 *
 * A plain word is a literal, <name:type> an argument of a type in args/, and <name:a|b> a choice.
 * The command may end before any part in brackets. Text is parsed once and run many times.
 */
#pragma once

#include "nbt/path.h"
#include "sandbox/sandbox.h"
#include "sandbox/world/blocks.h"
#include "sandbox/world/scoreboard.h"
#include "select/selector.h"

/* Who runs a command, and where. */
struct source {
	struct entity *self; /* NULL for the server; it may have been removed */
	const char *dimension;
	double pos[3];
	float yaw, pitch;
	bool from_eyes;
	const struct store *store; /* where `execute store` wants the outcome */
};

struct coordinates {
	double value[3];
	bool relative[3], local;
};

struct arg {
	const char *name;
	const struct arg_type *arg_type;
	/* The text of a word, string, token, rest, choice, score holder or (interned) id. */
	const char *text;
	union {
		int64_t integer;	   /* bool, int, long, time in ticks; a choice's index */
		bool is_tag;		   /* id_or_tag */
		double real;		   /* real */
		struct range range;	   /* range, of integers */
		struct selector *selector; /* entity, entities, player, players, holder, holders */
		struct coordinates *where; /* vec3, vec2, block_pos, column_pos, rotation */
		struct nbt *nbt;	   /* compound, nbt, text */
		struct nbt_path *path;	   /* path */
		void *custom;		   /* any other type */
	};
};

struct id_check;

struct arg_type {
	const char *name;
	/* Moves *cursor past the argument. Its error tells the user what was expected. */
	bool (*read)(const char **cursor, const struct version *version, struct arg *arg,
		     GError **error);
	void (*clear)(struct arg *arg); /* may be NULL; also called after a failed read */
	/* Refuses an id that the game lacks, in an argument that was read. It may be NULL. */
	bool (*check)(const struct arg *arg, const struct id_check *check, GError **error);
};

struct call {
	struct sandbox *sandbox;
	struct world *world;
	const struct source *source;
	const struct command *command;
	int variant; /* copied from the form */
	struct outcome outcome;
	bool no_outcome;     /* nothing is stored, as after a function with no `return` */
	struct chain *chain; /* set in a part of `execute` that has more after it */
};

/* Runs one form. It returns false on a hard error, and else ends in call_succeed or call_fail. */
typedef bool form_fn(struct call *call, GError **error);

struct form {
	const char *pattern; /* NULL ends the table */
	form_fn *run;
	int variant; /* for forms that share a function */
};

/* Each gives NULL, or the fallback, if the command has no such argument. */
const struct arg *call_arg(const struct call *call, const char *name);
const char *call_text(const struct call *call, const char *name);
int64_t call_integer(const struct call *call, const char *name, int64_t fallback);
double call_real(const struct call *call, const char *name, double fallback);

/* Each ends the call with the game's reply, whose arguments are evaluated only if it is wanted. */
#define call_succeed(call, result, ...) \
	(call_end(call, true, result), \
	 call_wants_reply(call) ? call_reply(call, __VA_ARGS__) : true)
#define call_fail(call, ...) \
	(call_end(call, false, 0), call_wants_reply(call) ? call_reply(call, __VA_ARGS__) : true)

void call_end(struct call *call, bool success, int32_t result);
bool call_wants_reply(const struct call *call);
bool call_reply(struct call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs a form that is not modelled. The report names it by its literals and choices. */
form_fn call_unsupported;

/* An unknown objective is a hard error. */
struct objective *call_objective(const struct call *call, const char *name, GError **error);

/* Finds whether `id` is in a tag. One that neither the game nor a pack has is ERROR_NOT_FOUND. */
bool call_in_tag(const struct call *call, enum tag_registry registry, const char *tag,
		 const char *id, bool *found, GError **error);

/*
 * Ends a form "execute <sense:if|unless> ... [<next:execute>]", whose test found `count` things: it
 * lets the source through to the rest of the command, or as the last part gives the outcome.
 */
bool call_condition(struct call *call, int32_t count);
