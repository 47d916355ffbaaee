/* The game's number providers: a plain number, constant, uniform, binomial, score, storage, sum. */
#pragma once

#include "sandbox/predicate/predicate.h"

#define BINOMIAL_LIMIT 1000000 /* trials */

/*
 * The game asks a provider for a float or for an int, and `uniform` draws differently for each.
 * If the number cannot be told, each gives 0, returns false and leaves the reason in the context.
 */
bool number_float(struct predicate_context *context, const struct predicate_input *input,
		  struct json_object *json, float *value);
bool number_int(struct predicate_context *context, const struct predicate_input *input,
		struct json_object *json, int32_t *value);

/* `json` is an exact number, or an object whose optional min and max are providers. */
enum truth number_in_range(struct predicate_context *context, const struct predicate_input *input,
			   int32_t value, struct json_object *json);
