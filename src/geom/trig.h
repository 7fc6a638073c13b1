/* As the functions of <math.h>, whose last digit differs between C libraries, and even between processors. These use
 * only the operations that IEEE 754 rounds exactly, so that results have the same bytes everywhere. For a sine with
 * its cosine, see rotation2_of_radians(). */
#pragma once

/* All but correctly rounded. */
double trig_atan2(double y, double x);
double trig_hypot(double x, double y);

/* Within two units in the last place. */
double trig_asin(double sine);
double trig_acos(double cosine);
double trig_sin(double radians);
