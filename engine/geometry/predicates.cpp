#include "geometry/predicates.hpp"

#include <array>

namespace sightline {
namespace {

/// A result and the part of it that rounding lost.
struct Unrounded {
    double value;
    double rest;
};

/// Knuth's two-sum: `value + rest` is exactly a + b.
Unrounded exactSum(double a, double b) {
    const double value = a + b;
    const double bPart = value - a;
    return {value, (a - (value - bPart)) + (b - bPart)};
}

/// Veltkamp's split into two halves of 26 bits, whose products do not round.
Unrounded halvesOf(double a) {
    const double scaled = (0x1p27 + 1) * a;
    const double high = scaled - (scaled - a);
    return {high, a - high};
}

/// Dekker's product: `value + rest` is exactly a * b. std::fma would do, but MinGW's rounds twice.
Unrounded exactProduct(double a, double b) {
    const double value = a * b;
    const auto [aHigh, aLow] = halvesOf(a);
    const auto [bHigh, bLow] = halvesOf(b);
    return {value, (((aHigh * bHigh - value) + aHigh * bLow) + aLow * bHigh) + aLow * bLow};
}

int signOf(double value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// An exact sum of up to six products, as an expansion: a list of doubles of rising magnitude whose bits do not
/// overlap. The last term that is not zero therefore has the sign of the whole sum.
class ExactSum {
public:
    void addProduct(double a, double b) {
        const Unrounded product = exactProduct(a, b);
        add(product.rest);
        add(product.value);
    }

    [[nodiscard]] int sign() const {
        for (std::size_t i = count_; i-- > 0;) {
            if (terms_[i] != 0) {
                return signOf(terms_[i]);
            }
        }
        return 0;
    }

private:
    void add(double carry) {
        for (std::size_t i = 0; i < count_; ++i) {
            const Unrounded sum = exactSum(carry, terms_[i]);
            terms_[i] = sum.rest;
            carry = sum.value;
        }
        terms_[count_++] = carry;
    }

    std::array<double, 12> terms_{};
    std::size_t count_ = 0;
};

} // namespace

int exactOrientation(Vec2 a, Vec2 b, Vec2 c) {
    if (a == b || a == c || b == c) {
        return 0;
    }
    const Unrounded bx = exactSum(b.x, -a.x);
    const Unrounded bz = exactSum(b.z, -a.z);
    const Unrounded cx = exactSum(c.x, -a.x);
    const Unrounded cz = exactSum(c.z, -a.z);
    // On grid maps the differences are usually exact, and then comparing two exact products is enough.
    if (bx.rest == 0 && bz.rest == 0 && cx.rest == 0 && cz.rest == 0) {
        const Unrounded first = exactProduct(bx.value, cz.value);
        const Unrounded second = exactProduct(bz.value, cx.value);
        if (first.value != second.value) {
            return signOf(first.value - second.value);
        }
        return signOf(first.rest - second.rest);
    }
    ExactSum determinant;
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
        determinant.addProduct(from.x, to.z);
        determinant.addProduct(-from.z, to.x);
    }
    return determinant.sign();
}

bool liesOnSegment(Vec2 a, Vec2 b, Vec2 point) {
    return Box::around(a, b).contains(point) && orientation(a, b, point) == 0;
}

bool segmentsMeet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return Box::around(a, b).overlaps(Box::around(c, d)) && orientation(a, b, c) * orientation(a, b, d) <= 0 &&
           orientation(c, d, a) * orientation(c, d, b) <= 0;
}

bool sameDirection(Vec2 origin, Vec2 a, Vec2 b) {
    return signOf(a.x - origin.x) == signOf(b.x - origin.x) && signOf(a.z - origin.z) == signOf(b.z - origin.z) &&
           orientation(origin, a, b) == 0;
}

std::optional<Cone> intersect(Vec2 origin, const Cone& a, const Cone& b) {
    const bool startsWithB = coneContains(origin, a, b.right);
    if (!startsWithB && !coneContains(origin, b, a.right)) {
        return std::nullopt;
    }
    const Cone shared{startsWithB ? b.right : a.right, coneContains(origin, a, b.left) ? b.left : a.left};
    if (orientation(origin, shared.right, shared.left) <= 0) {
        return std::nullopt;
    }
    return shared;
}

bool sweepContains(Vec2 origin, Vec2 from, Vec2 to, Vec2 point) {
    if (sameDirection(origin, from, point)) {
        return true;
    }
    const bool pastStart = orientation(origin, from, point) > 0;
    const bool beforeEnd = orientation(origin, to, point) < 0;
    const bool isUnderHalfTurn = orientation(origin, from, to) > 0;
    if (isUnderHalfTurn) {
        return pastStart && beforeEnd;
    }
    return pastStart || beforeEnd;
}

} // namespace sightline
