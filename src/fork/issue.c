#include "fork/issue.h"

#include <glib.h>

static const char *const names[ISSUE_CODE_COUNT] = {
	[ISSUE_BAD_JSON] = "bad_json",
	[ISSUE_BAD_RECORD] = "bad_record",
	[ISSUE_MISSING_FIELD] = "missing_field",
	[ISSUE_BAD_FIELD] = "bad_field",
	[ISSUE_ORDER_TYPE] = "order_type",
	[ISSUE_ORDER_MISMATCH] = "order_mismatch",
	[ISSUE_ORDER_DUPLICATE] = "order_duplicate",
	[ISSUE_ORDER_MISSING] = "order_missing",
	[ISSUE_UUID_DUPLICATE] = "uuid_duplicate",
	[ISSUE_META_MISSING] = "meta_missing",
	[ISSUE_META_PROTOCOL] = "meta_protocol",
	[ISSUE_ENTITY_COUNT] = "entity_count",
	[ISSUE_ORDER_HASH_FORMAT] = "order_hash_format",
	[ISSUE_ORDER_HASH] = "order_hash",
	[ISSUE_DAMAGED_CHUNK] = "damaged_chunk",
	[ISSUE_UNREAD_DATA] = "unread_data",
};

const char *issue_name(enum issue_code code)
{
	return names[code];
}

char *issue_describe(const struct issue *issue)
{
	if (!issue->line)
		return g_strdup_printf("[%s] %s", issue_name(issue->code), issue->message);
	return g_strdup_printf("[%s] line %u: %s", issue_name(issue->code), issue->line,
			       issue->message);
}
