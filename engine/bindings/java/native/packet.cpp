#include "packet.hpp"

#include <algorithm>
#include <cstring>

namespace sightline::java {

Reader::Reader(JNIEnv* env, jbyteArray packet) : bytes_(static_cast<std::size_t>(env->GetArrayLength(packet)), '\0') {
    env->GetByteArrayRegion(packet, 0, static_cast<jsize>(bytes_.size()), reinterpret_cast<jbyte*>(bytes_.data()));
}

double Reader::number() {
    double value = 0;
    next_ += bytes_.copy(reinterpret_cast<char*>(&value), sizeof value, next_);
    return value;
}

sightline_vec3 Reader::point() {
    return {number(), number(), number()};
}

const char* Reader::text() {
    const std::size_t length = count();
    const char* first = &bytes_.at(next_);
    // Java puts a zero after it.
    next_ += length + 1;
    return first;
}

template <class Item, class Read>
std::span<const Item> Reader::list(std::list<std::vector<Item>>& kept, const Read& read) {
    std::vector<Item>& items = kept.emplace_back(count());
    std::ranges::generate(items, read);
    return items;
}

std::span<const sightline_vec3> Reader::points() {
    return list(points_, [&] { return point(); });
}

std::span<const sightline_vec2> Reader::outline() {
    return list(outlines_, [&] { return sightline_vec2{number(), number()}; });
}

std::span<const std::uint32_t> Reader::indices() {
    return list(indices_, [&] { return static_cast<std::uint32_t>(static_cast<std::int32_t>(number())); });
}

std::span<const char* const> Reader::texts() {
    return list(texts_, [&] { return text(); });
}

sightline_named_values Reader::values() {
    const auto items = list(values_, [&] { return sightline_named_value{text(), number()}; });
    return {items.data(), items.size()};
}

const sightline_area* Reader::area() {
    const char* id = text();
    const std::span<const sightline_vec2> corners = outline();
    return &areas_.emplace_back(sightline_area{sizeof(sightline_area), id, corners.data(), corners.size(), number(),
                                               number(), number(), number(), text(), flag(), flag()});
}

const sightline_link* Reader::link() {
    return &links_.emplace_back(
        sightline_link{sizeof(sightline_link), text(), point(), point(), values(), values(), number(), flag(), flag()});
}

const sightline_agent* Reader::agent(sightline_error* error) {
    const sightline_profile profile{
        sizeof(sightline_profile), number(), values(), values(), number(), number(), number()};
    agent_.reset(sightline_agent_from_profile(&profile, error));
    return agent_.get();
}

sightline_query Reader::query(sightline_error* error) {
    return {
        sizeof(sightline_query), point(), point(), agent(error), number(), static_cast<std::int32_t>(number()), flag()};
}

void Writer::put(const char* text) {
    const std::string_view own = text != nullptr ? text : "";
    put(own.size());
    bytes_ += own;
}

void Writer::put(const sightline_contact& contact) {
    (*this)(contact.kind, contact.point, contact.normal, contact.distance, contact.id);
}

void Writer::put(const sightline_cause& cause) {
    (*this)(cause.kind, cause.hasPlace, cause.place, cause.radiusLimit, cause.way);
    list(cause.ids, cause.idCount);
}

jbyteArray Writer::finish(JNIEnv* env) const {
    const auto length = static_cast<jsize>(bytes_.size());
    jbyteArray packet = bytes_.empty() ? nullptr : env->NewByteArray(length);
    if (packet != nullptr) {
        env->SetByteArrayRegion(packet, 0, length, reinterpret_cast<const jbyte*>(bytes_.data()));
    }
    return packet;
}

void raise(JNIEnv* env, jclass native, sightline_error_code code, const char* message) {
    const auto length = static_cast<jsize>(std::strlen(message));
    if (jbyteArray bytes = env->ExceptionCheck() == JNI_FALSE ? env->NewByteArray(length) : nullptr) {
        env->SetByteArrayRegion(bytes, 0, length, reinterpret_cast<const jbyte*>(message));
        env->CallStaticVoidMethod(native, env->GetStaticMethodID(native, "fail", "(I[B)V"), static_cast<jint>(code),
                                  bytes);
    }
}

} // namespace sightline::java
