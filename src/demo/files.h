/* The files of data/demo/, which the build copies into the program. */
#pragma once

struct demo_file {
	const char *name; /* relative to that folder; NULL ends the table */
	const char *text;
};

extern const struct demo_file demo_files[];
