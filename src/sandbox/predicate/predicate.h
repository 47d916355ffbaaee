/* The JSON predicates in an advancement's conditions: of items, places and entities. */
#pragma once

#include "base/truth.h"
#include "sandbox/sandbox.h"

struct json_object;
struct player_event;

struct predicate_context {
	struct sandbox *sandbox;
	struct entity *player;
	const struct player_event *event;
	struct entity *target; /* the event's, or NULL */
	bool player_attacks; /* so the damage comes from the player, not from the event's entity */
	char *unknown;	     /* why a result was unknown, for the context's owner to free */
};

/* This is what a predicate is tested on. Any part may be missing. */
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

struct predicate_field {
	const char *key;    /* NULL ends the table */
	predicate_fn *test; /* NULL if the key tests nothing */
};

/* Every member of `json` must hold. A member that the table lacks is unknown. */
enum truth predicate_fields(struct predicate_context *context, const struct predicate_input *input,
			    struct json_object *json, const struct predicate_field *fields);

/* Records the reason in the context, unless it has one, and returns TRUTH_UNKNOWN. */
enum truth predicate_unknown(struct predicate_context *context, const char *what);

/* `json` is an id or a list of ids. A NULL `id` never matches. */
enum truth predicate_id(struct predicate_context *context, const char *id,
			struct json_object *json);
/* The same, where a #tag may stand for ids; with `bare`, a tag is written without its #. */
enum truth predicate_tagged(struct predicate_context *context, enum tag_registry registry,
			    const char *id, struct json_object *json, bool bare);
/* `json` is a number, or an object with min and max. */
enum truth predicate_range(struct predicate_context *context, double value,
			   struct json_object *json);
/* Tests whether `json`, which may be a string of SNBT, is a subset of `tag`. */
enum truth predicate_nbt(struct predicate_context *context, const struct nbt *tag,
			 struct json_object *json);
/* Tests whether `json` equals all of `tag`. A JSON number matches any numeric type. */
enum truth predicate_value(struct predicate_context *context, const struct nbt *tag,
			   struct json_object *json);

struct predicate_input predicate_input_of(struct entity *entity);
