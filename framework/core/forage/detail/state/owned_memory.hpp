// Estimates the heap memory that a state owns, so that `max_memory` holds for string and vector states.
#pragma once

#include <forage/detail/state/fields.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace forage::detail {

/// What a typical `malloc` takes for a block: a header, rounded up to 16 bytes.
constexpr std::size_t heap_block_size(std::size_t bytes) { return bytes <= 24 ? 32 : (bytes + 8 + 15) / 16 * 16; }

/// An empty vector may still own room for elements.
const void* first_element(const Range auto& container) {
    if constexpr (requires { container.data(); }) {
        return container.data();
    } else {
        return container.begin() == container.end() ? nullptr : &*container.begin();
    }
}

template <Range Container>
std::size_t element_storage(const Container& container) {
    if constexpr (requires { container.flip(), container.capacity(); }) {
        return heap_block_size(container.capacity() / 8);
    } else if constexpr (requires { container.capacity(), &*container.begin(); }) {
        const auto place = reinterpret_cast<std::uintptr_t>(first_element(container));
        const bool is_on_heap = place != 0 && place - reinterpret_cast<std::uintptr_t>(&container) >= sizeof container;
        return is_on_heap ? heap_block_size(container.capacity() * sizeof(*container.begin())) : 0;
    } else if constexpr (requires { container.bucket_count(); }) {
        // A flat table holds its elements, and any other a pointer to a node with a link and perhaps a hash.
        constexpr bool has_nodes = requires { container.bucket_size(0); };
        constexpr std::size_t element = sizeof(*container.begin());
        return heap_block_size(container.bucket_count() * (has_nodes ? sizeof(void*) : element + 1)) +
               (has_nodes ? container.size() * heap_block_size(element + (2 * sizeof(void*))) : 0);
    } else if constexpr (requires { container.get_allocator(), container.size(); }) {
        if constexpr (requires { container.shrink_to_fit(); }) { // A deque has a map, and blocks of 512 bytes.
            return 608 + (container.size() * sizeof(*container.begin()) / 512 * 536);
        } else {
            constexpr std::size_t links = requires { container.key_comp(); } ? 4 : 2;
            return container.size() * heap_block_size(sizeof(*container.begin()) + (links * sizeof(void*)));
        }
    } else {
        return 0;
    }
}

/// A file's path or a JSON value may list itself as its only element, so walking it would never end.
template <class T>
concept ListsItself = Range<T> && !requires(const T& value) { value.get_allocator(), value.capacity(); } &&
                      std::is_same_v<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>, T>;

template <class T>
std::size_t owned_by(const T& value) {
    std::size_t bytes = 0;
    if constexpr (!std::is_trivially_destructible_v<T> && Composite<T> && !ListsItself<T>) {
        if constexpr (Range<T>) {
            bytes = element_storage(value);
        }
        for_each_part(value, [&](const auto& part) { bytes += owned_by(part); });
    }
    return bytes;
}

template <class P>
std::size_t owned_by_state(const P& problem, const typename P::State& state) {
    if constexpr (requires { problem.owned_memory(state); }) {
        return problem.owned_memory(state);
    } else {
        return owned_by(state);
    }
}

} // namespace forage::detail
