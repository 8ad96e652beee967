#pragma once

// The system's sines and logarithms differ in their last bits from one platform to the next, and a last bit can decide
// a tie between two routes. These use only arithmetic that IEEE 754 defines exactly, so they agree everywhere.
// The trigonometry is within three units in the last place.
namespace sightline::portable {

double sin(double radians);
double cos(double radians);
double tan(double radians);
/// Exact along the axes and the diagonals.
double atan2(double y, double x);
double asin(double sine);

/// These take a positive number. The first two return it as it is if it is a power already.
double powerOfTwoAbove(double value);
double powerOfTenBelow(double value);
/// Nearest by ratio.
double nearestPowerOfTwo(double value);

} // namespace sightline::portable
