// Says which types can be packed into bits and rebuilt from them, and which are known by those bits alone.
#pragma once

#include <forage/detail/state/fields.hpp>
#include <forage/detail/state/hash.hpp>
#include <forage/problem.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>

namespace forage::detail {

template <class T>
concept Integer = std::integral<T> || std::is_enum_v<T>;

/// A bitset, or a vector of bools.
template <class T>
concept BitString = LibraryType<T> && requires(T bits) { bits.flip(), bits.size(); };

template <class T>
concept Resizable = requires(T sequence) { sequence.resize(0); };

template <class T>
concept Associative = Range<T> && requires { typename T::key_type; };

template <class T>
concept MapLike = requires { typename T::mapped_type; };

template <class... Types>
struct TypeList {};

template <class T>
struct TemplateArguments;

template <template <class...> class Template, class... Types>
struct TemplateArguments<Template<Types...>> : std::type_identity<TypeList<Types...>> {};

struct NameFields {
    /// A bit-field cannot be passed so.
    template <class... Fields>
    TypeList<Fields...> operator()(Fields&... /*fields*/) const {
        return {};
    }
};

/// A comparison, a hash or an allocator that holds anything would be lost.
template <class T>
concept HasStatelessPolicies =
    (!requires { typename T::key_compare; } || std::is_empty_v<typename T::key_compare>) &&
    (!requires { typename T::hasher; } ||
     (std::is_empty_v<typename T::hasher> && std::is_empty_v<typename T::key_equal>)) &&
    (!Adaptor<T> || !requires { typename T::value_compare; } || std::is_empty_v<typename T::value_compare>) &&
    (!requires { typename T::allocator_type::value_type; } || std::is_empty_v<typename T::allocator_type> ||
     requires { T::static_capacity; });

/// The list of the types that a value is rebuilt from, or nothing if that cannot be done.
template <class T>
consteval auto rebuilt_from() {
    if constexpr (!std::is_default_constructible_v<T> || std::is_const_v<T> || std::is_union_v<T>) {
        return;
    } else if constexpr (Integer<T> || std::same_as<T, Uint128> || std::same_as<T, float> || std::same_as<T, double> ||
                         BitString<T>) {
        return TypeList<>{};
    } else if constexpr (std::is_array_v<T>) {
        return TypeList<std::remove_extent_t<T>>{};
    } else if constexpr (Duration<T> || TimePoint<T>) {
        return TypeList<typename T::rep>{};
    } else if constexpr (PlainStruct<T>) {
        if constexpr (has_known_fields<T>()) {
            return decltype(with_fields(std::declval<T&>(), NameFields{}))();
        }
    } else if constexpr (LibraryType<T> && HasStatelessPolicies<T>) {
        if constexpr (Associative<T> && MapLike<T>) {
            return TypeList<typename T::key_type, typename T::mapped_type>{};
        } else if constexpr (Range<T> ? Associative<T> || Resizable<T> || std::is_aggregate_v<T> : OptionalLike<T>) {
            return TypeList<typename T::value_type>{};
        } else if constexpr (Adaptor<T>) {
            return TypeList<typename T::container_type>{};
        } else if constexpr (!Range<T> && (TupleLike<T> || VariantLike<T>)) {
            return typename TemplateArguments<T>::type{};
        }
    }
}

template <class T>
using PartsOf = decltype(rebuilt_from<T>());

/// A type that holds its own kind, as a tree does, is not packed.
template <class T, class... Outer>
consteval bool can_pack() {
    if constexpr ((std::is_same_v<T, Outer> || ...) || std::is_void_v<PartsOf<T>>) {
        return false;
    } else {
        return []<class... Parts>(TypeList<Parts...>) { return (can_pack<Parts, T, Outer...>() && ...); }(PartsOf<T>{});
    }
}

template <class T>
concept Packable = std::endian::native == std::endian::little && can_pack<T>();

/// Says whether a type's `std::hash` is the library's own, which looks at all of its parts.
template <class T, class... Parts>
consteval bool has_standard_hash(TypeList<Parts...> /*parts*/) {
    return LibraryType<T> && (HasStdHash<Parts> && ...) &&
           (OptionalLike<T> || VariantLike<T> || std::is_empty_v<T> || BitString<T> || StandardString<T>);
}

/// Says whether no part has a hash of the user's, which would mean that `==` may ignore a field.
template <Packable T>
consteval bool is_hashed_by_fields() {
    if constexpr ((std::is_class_v<T> && HasOwnHash<T> && !has_standard_hash<T>(PartsOf<T>{})) ||
                  (PlainStruct<T> && IntegerArray<T>)) {
        return false;
    } else {
        return []<class... Parts>(TypeList<Parts...>) { return (is_hashed_by_fields<Parts>() && ...); }(PartsOf<T>{});
    }
}

/// Says whether `==` is the library's own all the way down, and so compares everything.
template <Packable T>
consteval bool is_plain_value() {
    if constexpr (std::is_class_v<T> && !LibraryType<T>) {
        return false;
    } else {
        return []<class... Parts>(TypeList<Parts...>) { return (is_plain_value<Parts>() && ...); }(PartsOf<T>{});
    }
}

/// If a value is nothing but integers of one size, with no gap between them, this is that size. Otherwise it is 0.
template <class T>
consteval std::size_t integer_size() {
    if constexpr (Integer<T> || std::same_as<T, Uint128>) {
        return std::min<std::size_t>(sizeof(T), 8);
    } else if constexpr (Range<T> && std::is_aggregate_v<T>) {
        return []<class Part>(TypeList<Part>) {
            return sizeof(T) % sizeof(Part) == 0 ? integer_size<Part>() : 0;
        }(PartsOf<T>{});
    } else if constexpr (CopiedAsBytes<T> && (PlainStruct<T> || TupleLike<T>)) {
        return []<class... Parts>(TypeList<Parts...>) {
            const std::size_t size = std::max({std::size_t{0}, integer_size<Parts>()...});
            return ((integer_size<Parts>() == size) && ...) && (sizeof(Parts) + ... + 0) == sizeof(T) ? size : 0;
        }(PartsOf<T>{});
    } else {
        return 0;
    }
}

/// A state with a hash of the user's is looked into only if it owns memory, since its fields may defy reflection.
template <class P>
concept HasPackableStates =
    !HasConstOwnedMemory<P> &&
    (!CopiedAsBytes<StateOf<P>> || LibraryType<StateOf<P>> ||
     (!HasConstHash<P> && !HasOwnHash<StateOf<P>> && !HasConstIndex<P> && !IsTree<P> && !HasDominance<P>)) &&
    Packable<StateOf<P>>;

/// A search keeps such states packed. A small plain one would gain little, and take longer.
template <class P>
concept PacksStates = (!CopiedAsBytes<StateOf<P>> || sizeof(StateOf<P>) > 32) && HasPackableStates<P>;

/// Two such states are the same only if all their fields are. Other equal states may be twins, which differ.
template <class P>
concept HasNoTwins = Integer<StateOf<P>> || (!HasConstHash<P> && !HasConstIndex<P> && HasPackableStates<P> &&
                                             is_hashed_by_fields<StateOf<P>>());

template <class P>
concept IsKnownByItsBytes = !HasConstHash<P> && HasNoTwins<P> && integer_size<StateOf<P>>() != 0;

} // namespace forage::detail
