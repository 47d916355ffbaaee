/* The game's own trigonometry. It is approximate, and packs that calculate rely on its digits. */
#pragma once

/* These take degrees, and give an entry of the game's table of 65,536 sines. */
float angle_sine(float degrees);
float angle_cosine(float degrees);

/* Returns the direction of the point (x, y) in degrees, to within about 0.001. */
float angle_towards(double y, double x);

/* Returns the same direction from -180 up to, but not including, 180. */
float angle_wrap(float degrees);
