#pragma once

#include <forage/cost.hpp>
#include <forage/detail/state/fields.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace forage::plugin {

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
    template <bool MustFit = true, class T>
    JsonWriter& value(const T& content) {
        if constexpr (requires { write_json(*this, content); }) {
            write_json(*this, content);
        } else if constexpr (std::same_as<T, bool>) {
            raw(content ? "true" : "false");
        } else if constexpr (std::same_as<T, char>) {
            write_text({&content, 1});
        } else if constexpr (std::is_enum_v<T>) {
            value(+static_cast<std::underlying_type_t<T>>(content));
        } else if constexpr (std::integral<T>) {
            write_number(+content);
        } else if constexpr (std::floating_point<T>) {
            const auto number = static_cast<double>(content);
            std::isfinite(number) ? write_number(number) : raw("null");
        } else if constexpr (forage::detail::Duration<T>) {
            value(content.count());
        } else if constexpr (forage::detail::OptionalLike<T>) {
            content.has_value() ? value<MustFit>(*content) : raw("null");
        } else if constexpr (std::convertible_to<const T&, std::string_view>) {
            write_text(content);
        } else if constexpr (forage::detail::Range<T> || forage::detail::TupleLike<T> ||
                             forage::detail::PlainStruct<T>) {
            begin_array();
            forage::detail::for_each_part(content, [this](const auto& part) { this->value<MustFit>(part); });
            end_array();
        } else {
            static_assert(!MustFit, "declare write_json(JsonWriter&, const T&) beside this type");
            is_whole_ = false;
        }
        return *this;
    }

    /// \private Returns a value as JSON, or nothing if `value` would refuse a part of it.
    template <class T>
    static std::string try_format(const T& content) {
        std::string json;
        return JsonWriter{json}.value<false>(content).is_whole_ ? json : "";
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

    JsonWriter& write_number(auto number) {
        std::array<char, 32> digits{};
        return raw({digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr});
    }

    std::string* output_;
    bool is_whole_ = true;
};

} // namespace forage::plugin
