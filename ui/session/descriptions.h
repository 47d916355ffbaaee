/*
 * Names, places and phrases for the rows that a view shows. They come from the files, so asking for
 * one that is not known yet only notes it, and a job reads all that were noted.
 */
#pragma once

#include "compare/findings.h"
#include "ui/session/session.h"

/* It serves the forks that are open now. Free it before the jobs. */
struct descriptions *descriptions_new(struct jobs *jobs, const struct session *session);
void descriptions_free(struct descriptions *descriptions);

/* Returns a finding in words, or NULL if it has not been read or could not be. */
const struct finding_details *descriptions_finding(struct descriptions *descriptions,
						   const struct finding *finding);

/* Returns a record's type, and its name once that has been read. */
const char *descriptions_title(struct descriptions *descriptions, enum side side, uint32_t index);

/* Starts to read what was asked for in vain. A view calls this when it has drawn. */
void descriptions_fetch(struct descriptions *descriptions);
