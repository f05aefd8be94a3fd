#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/fields.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace forage::plugin {

namespace detail {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

} // namespace detail

/// Appends JSON to a string, with no tree in between. Commas take care of themselves; the output is valid UTF-8.
class JsonWriter {
public:
    /// `output` must outlive the writer.
    explicit JsonWriter(std::string& output) : output_{&output} {}

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    /// Writes a member's name; its value must follow.
    JsonWriter& key(std::string_view name);

    /// Writes a bool, number, enum, text or a duration's count; a range, pair, tuple or plain struct of these as an
    /// array; or any type for which `write_json(JsonWriter&, const T&)` is found. An empty optional, or a number that
    /// is not finite, becomes null.
    template <class T>
    JsonWriter& value(const T& content) {
        if constexpr (requires { write_json(*this, content); }) {
            write_json(*this, content);
        } else if constexpr (std::same_as<T, bool>) {
            raw(content ? "true" : "false");
        } else if constexpr (std::same_as<T, char>) {
            write_text({&content, 1});
        } else if constexpr (std::is_enum_v<T>) {
            value(+static_cast<std::underlying_type_t<T>>(content));
        } else if constexpr (std::signed_integral<T>) {
            write_number(static_cast<std::int64_t>(content));
        } else if constexpr (std::unsigned_integral<T>) {
            write_number(static_cast<std::uint64_t>(content));
        } else if constexpr (std::floating_point<T>) {
            write_number(static_cast<double>(content));
        } else if constexpr (forage::detail::Duration<T>) {
            value(content.count());
        } else if constexpr (detail::Optional<T>) {
            content ? value(*content) : raw("null");
        } else if constexpr (std::convertible_to<const T&, std::string_view>) {
            write_text(content);
        } else if constexpr (requires { std::begin(content) != std::end(content); }) {
            begin_array();
            for (const auto& element : content) {
                value(element);
            }
            end_array();
        } else if constexpr (forage::detail::PlainStruct<T>) {
            forage::detail::with_fields(content, [this](const auto&... fields) { this->value(std::tie(fields...)); });
        } else {
            static_assert(
                requires { std::tuple_size<T>::value; }, "declare write_json(JsonWriter&, const T&) beside this type");
            std::apply([this](const auto&... parts) { this->array(parts...); }, content);
        }
        return *this;
    }

    /// Writes its arguments as one array: `array(row, column)`.
    template <class... T>
    JsonWriter& array(const T&... elements) {
        begin_array();
        (value(elements), ...);
        return end_array();
    }

    /// Writes a value that is valid JSON already, such as `null`.
    JsonWriter& raw(std::string_view json);

    JsonWriter& begin_array() { return raw("["); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& begin_object() { return raw("{"); }
    JsonWriter& end_object() { return close('}'); }

private:
    void separate();
    JsonWriter& close(char bracket);
    void write_text(std::string_view text);
    void write_number(std::int64_t number);
    void write_number(std::uint64_t number);
    void write_number(double number);

    std::string* output_;
};

} // namespace forage::plugin
