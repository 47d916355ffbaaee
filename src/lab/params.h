/* A request's parameters. A null is an absent one; one of another type is an error. */
#pragma once

#include "base/json.h"

enum param_kind {
	PARAM_TEXT,   /* const char *, borrowed */
	PARAM_SWITCH, /* bool */
	PARAM_AMOUNT, /* double, 0 or more */
	PARAM_OBJECT, /* json_object *, borrowed */
	PARAM_LIST,   /* likewise */
};

struct param {
	const char *key;
	enum param_kind kind;
	void *value; /* left alone if it is absent */
	bool required;
};

bool params_read(json_object *params, const struct param *table, size_t count, GError **error);
#define PARAMS_READ(params, table, error) params_read(params, table, G_N_ELEMENTS(table), error)
