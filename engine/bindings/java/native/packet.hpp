#pragma once

#include <sightline/sightline.h>
#include <sightline_Native.h>

#include <array>
#include <bit>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <vector>

// Structs cross between Java and C as packets of bytes, which is quicker than JNI's access to fields. A packet is a
// row of doubles and texts. A text or a list has its length in front. Packet.java is the other side of this.
namespace sightline::java {

/// Reads definitions from a packet. They point into the reader.
class Reader {
public:
    Reader(JNIEnv* env, jbyteArray packet);

    double number();
    bool flag() { return number() != 0; }
    std::size_t count() { return static_cast<std::size_t>(number()); }
    sightline_vec3 point();
    const char* text();

    std::span<const sightline_vec3> points();
    std::span<const sightline_vec2> outline();
    std::span<const std::uint32_t> indices();
    std::span<const char* const> texts();
    sightline_named_values values();
    const sightline_area* area();
    const sightline_link* link();
    /// Null if the profile is refused, and then `error` says why.
    const sightline_agent* agent(sightline_error* error);
    sightline_query query(sightline_error* error);

private:
    template <class Item, class Read>
    std::span<const Item> list(std::list<std::vector<Item>>& kept, const Read& read);

    struct AgentDestroyer {
        void operator()(sightline_agent* agent) const { sightline_agent_destroy(agent); }
    };

    std::string bytes_;
    std::size_t next_ = 0;
    std::list<std::vector<sightline_vec3>> points_;
    std::list<std::vector<sightline_vec2>> outlines_;
    std::list<std::vector<std::uint32_t>> indices_;
    std::list<std::vector<const char*>> texts_;
    std::list<std::vector<sightline_named_value>> values_;
    std::list<sightline_area> areas_;
    std::list<sightline_link> links_;
    std::unique_ptr<sightline_agent, AgentDestroyer> agent_;
};

/// Writes results into a packet.
class Writer {
public:
    template <class... Items>
    void operator()(const Items&... items) {
        (put(items), ...);
    }

    template <class Item>
    void list(const Item* items, std::size_t count) {
        put(count);
        for (const Item& item : std::span(items, count)) {
            put(item);
        }
    }

    /// Null if nothing has been written.
    jbyteArray finish(JNIEnv* env) const;

private:
    template <class Number>
    requires std::is_arithmetic_v<Number>
    void put(Number number) {
        const auto bytes = std::bit_cast<std::array<char, sizeof(double)>>(static_cast<double>(number));
        bytes_.append(bytes.data(), bytes.size());
    }
    void put(const char* text);
    void put(sightline_vec2 point) { (*this)(point.x, point.z); }
    void put(sightline_vec3 point) { (*this)(point.x, point.y, point.z); }
    void put(const sightline_named_value& value) { (*this)(value.name, value.value); }
    void put(const sightline_named_values& values) { list(values.items, values.count); }
    void put(const sightline_link_use& link) { (*this)(link.id, link.point); }
    void put(const sightline_event& event) { (*this)(event.kind, event.node, event.via, event.before, event.after); }
    void put(const sightline_contact& contact);
    void put(const sightline_cause& cause);

    std::string bytes_;
};

/// A struct for the library to fill in.
template <class Struct>
Struct blank() {
    Struct value{};
    value.size = sizeof(Struct);
    return value;
}

inline bool isFine(const sightline_error* error) {
    return error->message[0] == '\0';
}

/// Throws a SightlineException in Java.
void raise(JNIEnv* env, jclass native, sightline_error_code code, const char* message);

/// Calls `work(error)`, and raises the error in Java if there is one.
template <class Work>
auto call(JNIEnv* env, jclass native, const Work& work) noexcept {
    sightline_error error;
    error.message[0] = '\0';
    decltype(work(&error)) result{};
    try {
        result = work(&error);
    } catch (const std::exception&) {
        raise(env, native, SIGHTLINE_OUT_OF_MEMORY, "there is not enough memory");
        return result;
    }
    if (!isFine(&error)) {
        raise(env, native, sightline_error_code_of(&error), std::begin(error.message));
    }
    return result;
}

/// The same for `work(write, error)`. It returns what that has written.
template <class Work>
jbyteArray reply(JNIEnv* env, jclass native, const Work& work) noexcept {
    return call(env, native, [&](sightline_error* error) {
        Writer write;
        work(write, error);
        return isFine(error) ? write.finish(env) : nullptr;
    });
}

/// Writes the texts that `textAt(index)` gives until that is null.
template <class TextAt>
void writeTexts(Writer& write, const TextAt& textAt) {
    std::size_t count = 0;
    while (textAt(count) != nullptr) {
        ++count;
    }
    write(count);
    for (std::size_t i = 0; i < count; ++i) {
        write(textAt(i));
    }
}

template <class Object>
Object* as(jlong handle) {
    return std::bit_cast<Object*>(static_cast<intptr_t>(handle));
}

inline jlong handleOf(const void* object) {
    return reinterpret_cast<intptr_t>(object);
}

} // namespace sightline::java
