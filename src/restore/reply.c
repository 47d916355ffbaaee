#include "restore/reply.h"

#include <glib.h>
#include <string.h>

static const char *const refusals[] = {
	"An unexpected error occurred",
	"Can't ",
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

bool reply_is_failed_mount(const char *reply)
{
	if (strstr(reply, " started riding "))
		return false;
	return reply_is_refusal(reply) || g_str_has_prefix(reply, "No entity was found") ||
	       strstr(reply, " couldn't start riding ") || strstr(reply, " is already riding ");
}
