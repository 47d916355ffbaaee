/* The first interrupt asks for a tidy stop, and a later one does not wait for it. */
#pragma once

#include "base/task.h"

/* The task that an interrupt cancels. */
struct task *signals_catch(void);

/* From now on only SIGQUIT ends the program at once. */
void signals_forbid_quick_exit(void);
