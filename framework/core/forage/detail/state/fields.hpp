// Visits the parts of a value: the elements of a container or tuple, or the fields of a plain struct.
#pragma once

#include <boost/pfr/tuple_size.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>

#include <cstddef>
#include <iterator>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace forage::detail {

/// Unlike `is_trivially_copyable`, this holds for pairs and tuples.
template <class T>
concept CopiedAsBytes = std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

template <class T>
consteval bool is_named_as_a_library_type() {
    std::string_view name = __PRETTY_FUNCTION__;
    name.remove_prefix(name.find("T = ") + 4);
    return name.starts_with("std::") || name.starts_with("boost::container::") ||
           name.starts_with("boost::unordered") || name.starts_with("boost::array<") ||
           name.starts_with("boost::optional<") || name.starts_with("boost::variant2::") ||
           name.starts_with("boost::dynamic_bitset<");
}

/// Such a container holds its elements and nothing else. One of the user's may look the same, and hide more.
template <class T>
concept LibraryType = std::is_class_v<T> && is_named_as_a_library_type<T>();

template <class T>
concept Range = requires(const T& value) { std::begin(value) != std::end(value); };

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
concept OptionalLike = requires(const T& value) {
    value.has_value();
    *value;
};

template <class T>
concept VariantLike = requires(const T& value) { value.valueless_by_exception(); };

template <class Derived>
struct AnyBaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived>)
    operator Base() const; // NOLINT(google-explicit-constructor): stands for any base in an initialiser
};

/// A struct whose fields a structured binding can name.
template <class T>
concept PlainStruct =
    std::is_class_v<T> && std::is_aggregate_v<T> && !Range<T> && !TupleLike<T> && !requires { T{AnyBaseOf<T>{}}; };

struct AnyField {
    template <class Field>
    operator Field() const; // NOLINT(google-explicit-constructor): stands for any field in an initialiser
};

/// The number of fields, up to eight, counting a C array as one; else 0. Boost.PFR counts an array's elements.
/// With `Last`, it is the number of fields before the last one that such a value can initialise.
template <class T, class... Last>
consteval std::size_t braced_field_count() {
    // clang-format off
    if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}}; } || !requires { T{{}, Last{}...}; }) { return 0; }
    else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, {}, Last{}...}; }) { return 8; }
    else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, Last{}...}; }) { return 7; }
    else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, Last{}...}; }) { return 6; }
    else if constexpr (requires { T{{}, {}, {}, {}, {}, Last{}...}; }) { return 5; }
    else if constexpr (requires { T{{}, {}, {}, {}, Last{}...}; }) { return 4; }
    else if constexpr (requires { T{{}, {}, {}, Last{}...}; }) { return 3; }
    else if constexpr (requires { T{{}, {}, Last{}...}; }) { return 2; }
    else { return 1; }
    // clang-format on
}

// Braces also fail at a field that has no default constructor, or an explicit one, and then count too few.
template <class T>
concept CountedByBraces =
    std::is_default_constructible_v<T> && (braced_field_count<T>() > braced_field_count<T, AnyField>());

struct AnyReference {
    template <class Field>
    operator Field&() const; // NOLINT(google-explicit-constructor): stands for a field that is a reference too
};

template <class T, class Any, std::size_t... Index>
consteval bool takes_values(std::index_sequence<Index...> /*count*/) {
    return requires { T{(void(Index), Any{})...}; };
}

template <class T, std::size_t Count>
concept TakesValues = takes_values<T, AnyField>(std::make_index_sequence<Count>{}) ||
                      takes_values<T, AnyReference>(std::make_index_sequence<Count>{});

inline constexpr std::size_t most_fields = 100;

/// Counts the fields of a struct that `T{}` cannot make. Boost.PFR would try one count for each bit of its size, which
/// takes minutes for a few kilobytes.
template <class T, std::size_t Count = 1>
consteval std::size_t required_field_count() {
    if constexpr (Count > most_fields) {
        static_assert(Count <= most_fields,
                      "forage: the fields of this struct cannot be counted: use std::array in place of a C array, give "
                      "each field a default constructor, or give the problem a hash(state)");
        return 0;
    } else if constexpr (TakesValues<T, Count> && !TakesValues<T, Count + 1>) {
        return Count;
    } else {
        return required_field_count<T, Count + 1>();
    }
}

template <std::size_t Count>
using FieldCount = std::integral_constant<std::size_t, Count>;

auto bind_fields(auto& /*value*/, const auto& visitor, FieldCount<0> /*count*/) { return visitor(); }

// Boost.PFR's tuple of references would dangle for bit-fields. Here their copies last as long as the call, and a
// visitor that would change one is not called.
#define FORAGE_DETAIL_BIND_FIELDS(z, count, unused)                                                                    \
    template <class T, class Visitor>                                                                                  \
    [[gnu::always_inline]] inline auto bind_fields(T& value, const Visitor& visitor, FieldCount<(count)>) {            \
        auto& [BOOST_PP_ENUM_PARAMS_Z(z, count, field)] = value;                                                       \
        if constexpr (std::is_const_v<T> || requires { visitor(BOOST_PP_ENUM_PARAMS_Z(z, count, field)); }) {          \
            return visitor(BOOST_PP_ENUM_PARAMS_Z(z, count, field));                                                   \
        }                                                                                                              \
    }
BOOST_PP_REPEAT_FROM_TO(1, 101, FORAGE_DETAIL_BIND_FIELDS, ~)
#undef FORAGE_DETAIL_BIND_FIELDS

/// Calls `visitor` once, with all the fields.
template <class Value, class Visitor, PlainStruct T = std::remove_const_t<Value>>
[[gnu::always_inline]] inline auto with_fields(Value& value, const Visitor& visitor) {
    if constexpr (CountedByBraces<T>) {
        return bind_fields(value, visitor, FieldCount<braced_field_count<T>()>{});
    } else if constexpr (requires { T{}; }) {
        return bind_fields(value, visitor, FieldCount<boost::pfr::tuple_size_v<T>>{});
    } else {
        return bind_fields(value, visitor, FieldCount<required_field_count<T>()>{});
    }
}

template <class T, class Any, std::size_t... Index>
consteval bool takes_whole_fields(std::index_sequence<Index...> /*count*/) {
    return requires { T((void(Index), Any{})...); }; // Unlike braces, these do not reach into an array or a union.
}

struct AnyButUnion {
    template <class Field>
        requires(!std::is_union_v<Field>)
    operator Field() const; // NOLINT(google-explicit-constructor): stands for a field in an initialiser
};

/// Says whether `with_fields` will compile for a struct that has a default constructor.
template <PlainStruct T>
consteval bool has_known_fields() {
    if constexpr (std::is_empty_v<T>) {
        return true;
    } else if constexpr (CountedByBraces<T>) {
        constexpr std::make_index_sequence<braced_field_count<T>()> count;
        return takes_whole_fields<T, AnyButUnion>(count) || !takes_whole_fields<T, AnyField>(count);
    } else if constexpr (requires { T{}; } && !TakesValues<T, most_fields + 1>) {
        return takes_whole_fields<T, AnyButUnion>(std::make_index_sequence<boost::pfr::tuple_size_v<T>>{});
    } else {
        return false;
    }
}

struct NameTypes {
    template <class... Fields>
    std::type_identity<std::tuple<const Fields&...>> operator()(const Fields&... /*fields*/) const {
        return {};
    }
};

/// A tuple of references to a struct's fields, as a type only.
template <PlainStruct T>
using FieldTypes = typename decltype(with_fields(std::declval<const T&>(), NameTypes{}))::type;

/// A stack, queue or priority queue.
template <class T>
concept Adaptor = !Range<T> && !std::is_final_v<T> && requires(T value) {
    typename T::container_type;
    value.pop();
};

/// The standard names an adaptor's container `c`, and shows it to derived classes.
template <Adaptor T>
struct Adapted : T {
    static auto& container(auto& adaptor) { return adaptor.*&Adapted::c; }
};

template <class T>
concept Composite = Range<T> || TupleLike<T> || OptionalLike<T> || VariantLike<T> || PlainStruct<T> || Adaptor<T>;

template <Composite T, class Visitor>
[[gnu::always_inline]] inline void for_each_part(const T& value, const Visitor& visitor) {
    if constexpr (Range<T>) {
        for (const auto& element : value) {
            visitor(element);
        }
    } else if constexpr (TupleLike<T>) {
        std::apply([&](const auto&... elements) { (visitor(elements), ...); }, value);
    } else if constexpr (PlainStruct<T>) {
        with_fields(value, [&](const auto&... fields) __attribute__((always_inline)) { (visitor(fields), ...); });
    } else if constexpr (OptionalLike<T>) {
        if (value.has_value()) {
            visitor(*value);
        }
    } else if constexpr (VariantLike<T>) {
        visit(visitor, value);
    } else {
        visitor(Adapted<T>::container(value));
    }
}

} // namespace forage::detail
