/* Searches a save's block entities for text, such as chests for an item. */
#pragma once

#include "anvil/walk.h"
#include "select/query.h"

struct block_match {
	const char *dimension; /* interned */
	int32_t pos[3];
	char *type;    /* the block entity's id */
	char *name;    /* its custom name, or NULL */
	char *matched; /* as from explain_text */
};

/* Set the first four members and zero the rest, which receive the outcome. */
struct block_search {
	const struct query *query;
	const char *dimension; /* NULL for every one */
	/* This borrows each match, on the caller's thread and in storage order. */
	bool (*found)(const struct block_match *match, void *data, GError **error);
	void *data;

	_Atomic size_t searched; /* block entities */
	size_t matches;
	struct damage damage;
	GPtrArray *unread; /* of text, from unread_find */
};

void block_search_clear(struct block_search *search);
DEFINE_AUTO(block_search, block_search_clear)

/*
 * Reads the chunks on every core, and keeps no match after `found` has had it. A chunk that cannot
 * be read goes into `damage`, and the search goes on.
 */
bool block_search_run(struct block_search *search, const struct save *save, struct task *task,
		      GError **error);
