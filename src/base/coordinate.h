/* Coordinates as text. They never get an exponent, and a shortened one floors, as a block's does.
 */
#pragma once

/* As `decimals`, this keeps every digit that it takes to read the value back. */
#define COORDINATE_EXACT (-1)

/* Returned by value, so that coordinate_text(x, 1).text can be an argument. Any double fits. */
struct coordinate_text {
	char text[352];
};

/* With at most this many decimals, -41.55 is -41.6 for 1 and -42 for 0. 70.0 is always 70. */
struct coordinate_text coordinate_text(double value, int decimals);

/* For g_free: all three axes, as in "-41.5 70 88.5". */
char *coordinate_place(const double pos[3], int decimals);
