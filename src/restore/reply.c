#include "restore/reply.h"

#include <glib.h>

static const char *const refusals[] = {
	"An unexpected error occurred",
	"Can't find element",
	"Expected ",
	"Incorrect argument",
	"Invalid ",
	"Monsters cannot be summoned",
	"That position is ",
	"Too many chunks",
	"Unable to ",
	"Unknown ",
};

bool reply_is_refusal(const char *reply)
{
	/* The rest of this one is the entity's name, which can say anything. */
	if (g_str_has_prefix(reply, "Summoned new "))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
		if (g_str_has_prefix(reply, refusals[i]))
			return true;
	return g_str_has_suffix(reply, "<--[HERE]");
}
