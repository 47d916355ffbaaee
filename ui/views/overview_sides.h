/* The part of the Overview that describes the sides: their worlds, ticks and hashes. */
#pragma once

#include "ui/view.h"

/* Returns how many lines overview_sides_draw takes. What both sides share takes one. */
int overview_sides_height(const struct session *session);
void overview_sides_draw(const struct session *session, struct area area);
