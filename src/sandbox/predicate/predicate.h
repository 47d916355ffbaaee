/* The JSON predicates of items, places and entities, in advancements and loot conditions. */
#pragma once

#include "base/truth.h"
#include "sandbox/sandbox.h"

struct json_object;
struct player_event;

/* With a struct predicate_input, this is the game's loot context. Only `sandbox` is required. */
struct predicate_context {
	struct sandbox *sandbox;
	GRand *random; /* NULL for the sandbox's own */
	struct entity *attacker, *direct_attacker, *attacking_player;
	bool has_tool; /* the input's stack is a tool, even if it is an empty hand */

	/* These are set for an advancement's criterion. */
	struct entity *player;
	const struct player_event *event;
	struct entity *target; /* the event's, or NULL */
	bool player_attacks; /* so the damage comes from the player, not from the event's entity */

	/* predicate_finish reports and frees these two. */
	char *unknown;			    /* the first thing that was not modelled */
	GError *fault;			    /* the first thing that was malformed or missing */
	const struct reference *references; /* private: the predicate files being tested */
	unsigned steps;			    /* private: how many files have been tested */
};

/*
 * This is what a predicate is tested on. Any part may be missing. For a loot condition `entity` is
 * "this", `pos` the origin, `stack` the tool, and `block` the id of the block at the origin.
 */
struct predicate_input {
	const char *type;
	struct entity *entity;
	const struct nbt *stack;
	const char *dimension, *block;
	bool has_pos;
	double pos[3];
};

typedef enum truth predicate_fn(struct predicate_context *context,
				const struct predicate_input *input, struct json_object *json);

/* Begins the definition of a static predicate_fn. */
#define PREDICATE(name) \
	static enum truth name(struct predicate_context *context G_GNUC_UNUSED, \
			       const struct predicate_input *input G_GNUC_UNUSED, \
			       struct json_object *json G_GNUC_UNUSED)

struct predicate_field {
	const char *key;    /* NULL ends the table */
	predicate_fn *test; /* NULL if the key tests nothing */
};

/* Every member of `json` must hold. A member that the table lacks is unknown. */
enum truth predicate_fields(struct predicate_context *context, const struct predicate_input *input,
			    struct json_object *json, const struct predicate_field *fields);

/* Records the reason in the context, unless it has one, and returns TRUTH_UNKNOWN. */
enum truth predicate_unknown(struct predicate_context *context, const char *what);
/* The same for JSON that the game would refuse: "expected WHAT, not JSON". */
enum truth predicate_malformed(struct predicate_context *context, const char *what,
			       struct json_object *json);
/*
 * Ends the use of a context, or one test in it. A fault is an error, and what was not modelled goes
 * to sandbox_unsupported as "`subject` (the reason)".
 */
bool predicate_finish(struct predicate_context *context, const char *subject, GError **error);

GRand *predicate_random(const struct predicate_context *context);
/* Returns the entity that a name such as "this" or "attacker" stands for, or NULL. */
struct entity *predicate_entity_named(struct predicate_context *context,
				      const struct predicate_input *input,
				      struct json_object *name);

/* `json` is an id or a list of ids. A NULL `id` never matches. */
enum truth predicate_id(struct predicate_context *context, const char *id,
			struct json_object *json);
/* The same, where a #tag may stand for ids; with `bare`, a tag is written without its #. */
enum truth predicate_tagged(struct predicate_context *context, enum tag_registry registry,
			    const char *id, struct json_object *json, bool bare);
/* `json` is a number, or an object with min and max. */
enum truth predicate_range(struct predicate_context *context, double value,
			   struct json_object *json);
/* `json` is a boolean, or NULL for either. */
enum truth predicate_flag(struct predicate_context *context, bool value, struct json_object *json);
/* Tests whether `json`, which may be a string of SNBT, is a subset of `tag`. */
enum truth predicate_nbt(struct predicate_context *context, const struct nbt *tag,
			 struct json_object *json);
/* Tests whether `json` equals all of `tag`. A JSON number matches any numeric type. */
enum truth predicate_value(struct predicate_context *context, const struct nbt *tag,
			   struct json_object *json);

struct predicate_input predicate_input_of(struct entity *entity);
/* Returns the input with another entity, which may be NULL, and the same origin. */
struct predicate_input predicate_input_about(const struct predicate_input *input,
					     struct entity *entity);
