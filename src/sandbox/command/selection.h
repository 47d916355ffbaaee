/* Finds the entities and the score holders that a command's arguments select. */
#pragma once

#include "sandbox/command/call.h"
#include "select/evaluate.h"

/*
 * Returns the entities that an argument selects, or the executor if it is absent. The caller
 * unrefs the array. If it is empty, the call has failed softly. NULL means a hard error.
 */
GPtrArray *call_entities(struct call *call, const char *name, GError **error);

/* Begins a form's function, whose body runs with `targets` only if "targets" selects any. */
#define TARGETS_FORM(name, targets) \
	static bool name##_selected(struct call *, GPtrArray *, GError **); \
	static bool name(struct call *call, GError **error) \
	{ \
		g_autoptr(GPtrArray) found = call_entities(call, "targets", error); \
		return found && (!found->len || name##_selected(call, found, error)); \
	} \
	static bool name##_selected(struct call *call, GPtrArray *targets, \
				    G_GNUC_UNUSED GError **error)

/* Finds a single entity. *entity is NULL after a soft failure; false means a hard error. */
bool call_entity(struct call *call, const char *name, struct entity **entity, GError **error);
/* Evaluates any selector, such as a text component's. An empty result does not fail the call. */
GPtrArray *call_select(const struct call *call, const struct selector *selector, GError **error);
/* Returns the scope in which the call evaluates selectors. It borrows the call. */
struct selector_scope call_selector_scope(const struct call *call);
/* Works like call_entities, but returns score holders' names, which last as long as the array. */
GPtrArray *call_holders(struct call *call, const char *name, GError **error);

/* Works like call_entities, but also fails softly if the executor is used and is no player. */
GPtrArray *call_players(struct call *call, const char *name, GError **error);
