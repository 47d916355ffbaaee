#include "sandbox/command/args/angles.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define SINES 65536
#define ARCSINES 256

/* The entry is computed, which gives what the game stored in its table. */
static float table_sine(float degrees, float offset)
{
	float steps = degrees * (float)(G_PI / 180) * (float)(SINES / (2 * G_PI)) + offset;
	int32_t index = isnan(steps) ? 0 : (int32_t)CLAMP((double)steps, INT32_MIN, INT32_MAX);

	return (float)sin(((uint32_t)index % SINES) * G_PI * 2 / SINES);
}

float angle_sine(float degrees)
{
	return table_sine(degrees, 0);
}

float angle_cosine(float degrees)
{
	return table_sine(degrees, SINES / 4.0F);
}

/* This is the well-known guess from a double's bits, with one step of Newton's method. */
static double rough_inverse_root(double value)
{
	uint64_t bits;
	double guess;

	memcpy(&bits, &value, sizeof(bits));
	bits = UINT64_C(0x5fe6eb50c7b537aa) - (bits >> 1);
	memcpy(&guess, &bits, sizeof(guess));
	return guess * (1.5 - 0.5 * value * guess * guess);
}

/* For 0 <= y <= x: the nearest tabulated arcsine, and a short series for what is left. */
static double octant_angle(double y, double x)
{
	double scale = rough_inverse_root(x * x + y * y);
	double sine = nearbyint(y * scale * ARCSINES) / ARCSINES, angle = asin(sine);
	double rest = y * scale * cos(angle) - x * scale * sine;

	return angle + (6 + rest * rest) * rest / 6;
}

float angle_towards(double y, double x)
{
	double angle = fabs(y) > fabs(x) ? G_PI / 2 - octant_angle(fabs(x), fabs(y))
					 : octant_angle(fabs(y), fabs(x));

	if (x < 0)
		angle = G_PI - angle;
	return (float)((y < 0 ? -angle : angle) * (180 / (float)G_PI));
}

float angle_wrap(float degrees)
{
	degrees = fmodf(degrees, 360);
	if (degrees >= 180)
		return degrees - 360;
	return degrees < -180 ? degrees + 360 : degrees;
}
