/* Splits one line of entities.jsonl into its fields with json-c. fork/batch.h validates them. */
#pragma once

#include "base/uuid.h"
#include "fork/issue.h"
#include "fork/source.h"

enum field_state {
	FIELD_ABSENT,
	FIELD_MALFORMED, /* there, but not the kind of JSON value that belongs there */
	FIELD_PRESENT,
};

struct text_field {
	enum field_state state;
	struct span value; /* unescaped; empty unless it is present */
};

struct vector_field {
	enum field_state state;
	double value[3];
};

struct line_fields {
	enum field_state order_state;
	int64_t order;
	struct text_field uuid, type, nbt, vehicle;
	struct span passengers; /* as JSON; empty if absent */
	struct vector_field pos, vel;
	bool rider;
	enum issue_code problem_code; /* with `problem`, why the line is no record */
	char *problem;
	struct json_object *tree; /* what the spans point into */
};

/* False if the line is no record. Either way, clear the fields afterwards. */
bool line_parse(struct span line, struct line_fields *fields);
void line_fields_clear(struct line_fields *fields);
DEFINE_AUTO(line_fields, line_fields_clear)

/* What a record keeps in `nbt_hash`. */
void span_hash(struct span text, uint64_t hash[2]);

/* What a record keeps in `uuid`. False if the text is not in the game's form, and was hashed. */
bool span_to_uuid(struct span text, struct uuid *uuid);

/* A C string for the caller to free. NUL becomes C0 80, as in Java, so unequal texts stay so. */
char *span_to_string(struct span text);
