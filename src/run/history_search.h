/* Finds the one entity of a run that the user means. */
#pragma once

#include "run/run.h"

struct history_match {
	struct uuid uuid;
	bool in_b;
	char *title; /* as from record_title; NULL if no entity matches */
};

/*
 * `what` is a uuid, its start, or a query (select/query.h). It applies to the first frame of A in
 * which it matches, or failing that of B, which may be NULL. Several matches there are an error.
 */
bool history_search(const struct run_folder *a, const struct run_folder *b, const char *what,
		    struct history_match *match, struct task *task, GError **error);

void history_match_clear(struct history_match *match);
DEFINE_AUTO(history_match, history_match_clear)
