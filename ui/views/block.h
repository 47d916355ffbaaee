/* The Block overlay shows one block's state and what it holds, with A beside B. */
#pragma once

#include "ui/app.h"

/* `dimension` is copied. */
void block_open(struct app *app, const char *dimension, const int32_t pos[3]);
/* Asks for the coordinates of a block, and opens it. It offers those of the cursor's entity. */
void block_ask(struct view *view);
