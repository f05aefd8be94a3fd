#pragma once

// A short DOT file can mean a vast graph, as `{a b} -> {c d}` multiplies. cgraph cannot be told to stop, and crashes if
// an allocation fails. So its hooks meter what it spends, and throw through the parser where the graph is consistent.

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <cgraph.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

// libcgraph exports flex's reset, but does not declare it. Without it, an open string would run on into the next file.
extern "C" int aaglex_destroy();

namespace forage::graph::detail::cgraph {

using Graph = std::shared_ptr<Agraph_t>;

inline constexpr std::size_t spare_bytes = 50'000'000;
inline constexpr std::size_t bytes_per_file_byte = 500;
inline constexpr std::size_t bytes_per_lookup = 48;
inline constexpr std::size_t bytes_per_subgraph_lookup = 256; // A subgraph's entries bypass the allocator.
inline constexpr std::size_t bytes_between_probes = std::size_t{8} << 20U;
inline constexpr std::size_t max_token_size = std::size_t{2} << 20U; // The scanner reads a token anew for each block.

inline struct Meter {
    std::string_view unread{};
    Agraph_t* graph = nullptr;
    std::size_t allowed = SIZE_MAX;
    std::size_t spent = 0; ///< Nothing is given back, so this bounds time as well as memory.
    std::size_t probed = 0;
    std::size_t token_size = 0;
    bool may_throw = false;
} meter;

inline void check_meter() {
    if (!meter.may_throw) {
        return;
    }
    if (meter.spent > meter.allowed) {
        throw std::length_error{fmt::format("subgraphs and attributes expand to more than {} MB; write the edges out",
                                            meter.allowed / 1'000'000)};
    }
    if (meter.token_size > max_token_size) {
        throw std::length_error{
            fmt::format("a name, a string or a comment may hold {} MiB at most", max_token_size >> 20U)};
    }
    if (meter.spent > meter.probed + bytes_between_probes) {
        meter.probed = meter.spent;
        // One new attribute makes every node or edge grow at once. The probe touches no page.
        const std::size_t bytes = 4 * bytes_between_probes + meter.spent / 8;
        void* const room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (room == MAP_FAILED || munmap(room, bytes) != 0) {
            throw std::bad_alloc{};
        }
    }
}

inline int feed_scanner(void* /*channel*/, char* buffer, int size) {
    check_meter();
    const std::size_t count = meter.unread.copy(buffer, static_cast<std::size_t>(size));
    meter.unread.remove_prefix(count);
    meter.token_size += count;
    return static_cast<int>(count);
}

template <std::size_t bytes>
void* look_up_edge(Dt_t* edges, void* edge, int operation) {
    meter.spent += bytes;
    // A strict graph asks for any edge between two nodes, and if it has one, tells no other hook.
    if (operation == DT_SEARCH && AGTYPE(edge) == 0 && meter.may_throw && meter.spent > meter.allowed) {
        dtextract(edges);
        check_meter();
    }
    return edges->meth->searchf(edges, edge, operation);
}

inline void* look_up_string(Dt_t* strings, void* entry, int operation) {
    meter.token_size = 0;
    if (operation == DT_SEARCH) {
        meter.spent += 8 + std::strlen(*reinterpret_cast<char**>(static_cast<char*>(entry) + strings->disc->key));
    }
    return strings->meth->searchf(strings, entry, operation);
}

inline void watch_graph(Agraph_t* /*parent*/, Agobj_t* object, void* /*state*/) {
    auto* const graph = reinterpret_cast<Agraph_t*>(object);
    graph->e_id->searchf =
        graph == graph->root ? look_up_edge<bytes_per_lookup> : look_up_edge<bytes_per_subgraph_lookup>;
    if (graph->clos->strdict != nullptr) {
        graph->clos->strdict->searchf = look_up_string;
    }
}

/// A graph keeps pointers to these hooks.
inline Agdisc_t* metered_discipline() {
    constexpr auto on_attribute = [](Agraph_t*, Agobj_t*, void*, Agsym_t*) { check_meter(); };
    static Agcbdisc_t events{
        {watch_graph, on_attribute, nullptr}, {nullptr, on_attribute, nullptr}, {nullptr, on_attribute, nullptr}};
    static Agiodisc_t input{feed_scanner, AgIoDisc.putstr, AgIoDisc.flush};
    static Agmemdisc_t memory = AgMemDisc;
    memory.alloc = [](void* heap, std::size_t size) {
        meter.spent += size;
        return AgMemDisc.alloc(heap, size);
    };
    memory.resize = [](void* heap, void* block, std::size_t old_size, std::size_t size) {
        meter.spent += size;
        return AgMemDisc.resize(heap, block, old_size, size);
    };
    static Agiddisc_t ids = AgIdDisc;
    ids.open = [](Agraph_t* graph, Agdisc_t* discipline) {
        meter.graph = graph;
        agpushdisc(graph, &events, nullptr);
        return AgIdDisc.open(graph, discipline);
    };
    ids.map = [](void* state, int kind, char* name, IDTYPE* id, int creates) {
        if (meter.graph->n_id != nullptr) { // It is null while the graph is being opened.
            check_meter();
        }
        return AgIdDisc.map(state, kind, name, id, creates);
    };
    static Agdisc_t discipline{&memory, &ids, &input};
    return &discipline;
}

/// A parser that was cut short still holds its stack. A syntax error makes it free that and the graph, and tell its
/// line.
inline void abandon() {
    meter.may_throw = false;
    aaglex_destroy();
    meter.unread = "}";
    agconcat(meter.graph, nullptr, metered_discipline());
}

inline std::string last_message() {
    const std::unique_ptr<char, decltype(&std::free)> last{aglasterr(), &std::free};
    return std::string{text::trim(last ? last.get() : "")};
}

/// The "in line N" of cgraph's message moves to where errors have their line.
inline text::InputError to_error(std::string message, const std::string& source) {
    constexpr std::string_view marker = " in line ";
    constexpr std::size_t longest = 200;
    std::size_t line = 0;
    if (const std::size_t start = message.find(marker); start != std::string::npos) {
        const char* const end = std::from_chars(&message[start + marker.size()], &message[message.size()], line).ptr;
        message = message.substr(0, start) + end;
    }
    message.resize(std::min({message.size(), message.find('\n'), longest}));
    if (message.starts_with("memory exhausted")) {
        message = "the statement is too long a chain, or nests too deep; split it";
    }
    return {source, line, message.empty() ? "syntax error" : text::printable(message)};
}

/// The result is null at the end of the text.
inline Graph next_graph(const std::string& source) {
    agerr(AGWARN, "\n"); // This hides the last message.
    agreseterrors();
    meter.graph = nullptr;
    meter.may_throw = true;
    Agraph_t* graph = nullptr;
    try {
        graph = agread(nullptr, metered_discipline());
    } catch (const std::length_error& limit) {
        abandon();
        throw text::InputError{source, to_error(last_message(), source).line(), limit.what()};
    } catch (const std::bad_alloc&) {
        abandon();
        throw;
    }
    meter.may_throw = false;
    const bool has_failed = agreseterrors() != 0;
    const std::string message = last_message();
    if (has_failed && graph != nullptr) {
        abandon();
    }
    Graph owner = has_failed || graph == nullptr ? Graph{} : Graph{graph, agclose};
    // A warning counts too: it means that some text was ignored.
    if (has_failed || !message.empty()) {
        throw to_error(message, source);
    }
    return owner;
}

/// It throws for bad DOT, and for DOT that expands too far. cgraph keeps its state in globals, so only one thread may
/// use it at a time.
inline Graph parse(std::string_view dot, const std::string& source) {
    dot = text::trim_end(dot);
    dot.remove_suffix(dot.ends_with(';') ? 1 : 0); // People end a graph as they would a class.
    meter = {.unread = dot, .allowed = spare_bytes + bytes_per_file_byte * dot.size()};
    aaglex_destroy();
    agsetfile(nullptr);
    // Messages are kept, not printed, until this is gone.
    const std::shared_ptr<void> silence{nullptr, [shown = agseterr(AGMAX)](void*) { agseterr(shown); }};
    Graph graph = next_graph(source);
    if (!graph) {
        throw text::InputError{source, "there is no graph"};
    }
    if (next_graph(source)) {
        throw text::InputError{source, "there are several graphs; keep one"};
    }
    return graph;
}

} // namespace forage::graph::detail::cgraph
