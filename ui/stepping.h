/* The keys that move through the frames of a run, in every view. */
#pragma once

#include "ui/app.h"

/* Carries out one of the actions from ACTION_PREVIOUS_FRAME to ACTION_PLAY. */
void stepping_act(struct app *app, enum action action);

/* Stops playing, and starts to show a step. Says why, and returns false, if it cannot. */
bool stepping_go_to(struct app *app, int64_t step);

/* Goes on playing. Returns the milliseconds until the next frame is due, or -1 if none is. */
int stepping_update(struct app *app);
