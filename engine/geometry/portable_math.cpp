// Each function reduces its argument to a short range, and sums a Taylor series there.
#include "geometry/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sightline::portable {
namespace {

constexpr double halfTurn = std::numbers::pi;

/// The coefficients of the powers `lowest`, `lowest` + 2 and so on in the series of the sine or the cosine.
constexpr std::array<double, 8> waveCoefficients(int lowest) {
    std::array<double, 8> coefficients{};
    double factorial = 1;
    for (int power = 1; power < lowest + 2 * 8; ++power) {
        factorial *= power;
        if (power >= lowest && (power - lowest) % 2 == 0) {
            coefficients[static_cast<std::size_t>((power - lowest) / 2)] = (power / 2 % 2 == 0 ? 1 : -1) / factorial;
        }
    }
    return coefficients;
}

/// Horner's rule.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = coefficients.back();
    for (std::size_t i = Count - 1; i-- > 0;) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

/// An angle as whole quarter turns and a remainder of up to an eighth of a turn.
class ReducedAngle {
public:
    explicit ReducedAngle(double radians) {
        // Beyond this the products below would round. No angle in a map comes near it.
        if (!(std::abs(radians) < 1e6)) {
            radians = std::fmod(radians, 2 * halfTurn);
        }
        // Cody and Waite's reduction: a quarter turn is split into parts short enough to multiply exactly.
        const double quarters = std::floor(radians * (2 / halfTurn) + 0.5);
        const double rough = radians - quarters * 0x1.921fb544p+0;
        const double middle = quarters * 0x1.0b4611a6p-34;
        const double nearer = rough - middle;
        const double rest = ((rough - nearer) - middle) - quarters * 0x1.3198a2e037073p-69;
        angle_ = nearer + rest;
        lost_ = (nearer - angle_) + rest;
        quarters_ = std::isnan(quarters) ? 0 : static_cast<unsigned>(static_cast<int>(quarters));
    }

    /// The sine of the angle plus this many quarter turns.
    [[nodiscard]] double sine(unsigned moreQuarters) const {
        static constexpr std::array<double, 8> odd = waveCoefficients(3);
        static constexpr std::array<double, 8> even = waveCoefficients(2);
        const unsigned quadrant = (quarters_ + moreQuarters) % 4;
        const double square = angle_ * angle_;
        const double value = quadrant % 2 == 0 ? angle_ + (angle_ * square * polynomial(odd, square) + lost_)
                                               : 1 + (square * polynomial(even, square) - angle_ * lost_);
        return quadrant < 2 ? value : -value;
    }

private:
    double angle_ = 0;
    /// What rounding took from `angle_`.
    double lost_ = 0;
    unsigned quarters_ = 0;
};

/// The slope is from 0 to 1.
double angleOfSlope(double slope) {
    static constexpr std::array<double, 17> ofSixteenths{0.0,
                                                         0.06241880999595735,
                                                         0.12435499454676144,
                                                         0.18534794999569476,
                                                         0.24497866312686414,
                                                         0.3028848683749714,
                                                         0.35877067027057225,
                                                         0.4124104415973873,
                                                         0.4636476090008061,
                                                         0.5123894603107377,
                                                         0.5585993153435624,
                                                         0.6022873461349642,
                                                         0.6435011087932844,
                                                         0.6823165548747481,
                                                         0.7188299996216245,
                                                         0.7531512809621944,
                                                         0.7853981633974483};
    static constexpr std::array series{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    const auto sixteenths = static_cast<unsigned>(16 * slope);
    const double known = sixteenths / 16.0;
    // The tangent of the difference between the two angles.
    const double left = (slope - known) / (1 + slope * known);
    const double square = left * left;
    return ofSixteenths[sixteenths] + (left + left * square * polynomial(series, square));
}

} // namespace

double sin(double radians) {
    return ReducedAngle(radians).sine(0);
}

double cos(double radians) {
    return ReducedAngle(radians).sine(1);
}

double tan(double radians) {
    const ReducedAngle reduced(radians);
    return reduced.sine(0) / reduced.sine(1);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return x + y;
    }
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = 0;
    if (rise < run) {
        angle = angleOfSlope(rise / run);
    } else if (rise > run) {
        angle = halfTurn / 2 - angleOfSlope(run / rise);
    } else if (rise > 0) {
        angle = halfTurn / 4;
    }
    return std::copysign(std::signbit(x) ? halfTurn - angle : angle, y);
}

double asin(double sine) {
    return atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double powerOfTwoAbove(double value) {
    if (value == 0 || !std::isfinite(value)) {
        return value;
    }
    const double below = std::ldexp(1.0, std::ilogb(value));
    return below == value ? value : 2 * below;
}

double nearestPowerOfTwo(double value) {
    return powerOfTwoAbove(value / std::numbers::sqrt2);
}

double powerOfTenBelow(double value) {
    if (!(value > 0) || std::isinf(value)) {
        return value;
    }
    // Whole powers are exact, so one division gives the double that "0.001" is read as.
    double whole = 1;
    while (value < 1 ? 1 / whole > value : 10 * whole <= value) {
        whole *= 10;
    }
    return value < 1 ? 1 / whole : whole;
}

} // namespace sightline::portable
