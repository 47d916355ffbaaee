/* The part of the Overview that gives the verdict, and says what it leaves out. */
#pragma once

#include "ui/view.h"

/* Draws on as many lines as it needs, which it takes off the top of `area`. */
void overview_verdict_draw(const struct session *session, struct area *area);
