/* What can be wrong inside a fork that is still readable. Scripts rely on the codes' names. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum issue_code {
	ISSUE_BAD_JSON,
	ISSUE_BAD_RECORD,
	ISSUE_MISSING_FIELD,
	ISSUE_BAD_FIELD,
	ISSUE_ORDER_TYPE,
	ISSUE_ORDER_MISMATCH,
	ISSUE_ORDER_DUPLICATE,
	ISSUE_ORDER_MISSING,
	ISSUE_UUID_DUPLICATE,
	ISSUE_META_MISSING,
	ISSUE_META_PROTOCOL,
	ISSUE_ENTITY_COUNT,
	ISSUE_ORDER_HASH_FORMAT,
	ISSUE_ORDER_HASH,
	ISSUE_DAMAGED_CHUNK,
	ISSUE_UNREAD_DATA,
	ISSUE_CODE_COUNT,
};

struct issue {
	enum issue_code code;
	bool stops_restore;
	uint32_t line;	     /* of entities.jsonl, from 1; 0 for the fork as a whole */
	uint32_t index;	     /* of its record, or NO_INDEX */
	const char *message; /* without the code or the line; owned by the fork */
};

/* Such as "bad_json". */
const char *issue_name(enum issue_code code);

/* "[bad_json] line 6: message", for the caller to free. */
char *issue_describe(const struct issue *issue);
