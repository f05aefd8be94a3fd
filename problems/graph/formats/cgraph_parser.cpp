// A short DOT file can mean a vast graph, as `{a b} -> {c d}` multiplies. cgraph cannot be told to stop, and crashes if
// an allocation fails. So its hooks meter what it spends, and jump out of the parser where the graph is consistent.

#include <forage/graph/formats/cgraph_parser.hpp>
#include <forage/text/error.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>
#include <sys/mman.h>

#include <csetjmp>
#include <cstring>
#include <new>

// libcgraph exports flex's reset, but does not declare it. Without it, an open string would run on into the next file.
extern "C" int aaglex_destroy();

namespace forage::graph::detail {
namespace {

constexpr std::size_t spare_bytes = 600'000'000;
constexpr std::size_t bytes_per_file_byte = 500;
constexpr std::size_t bytes_per_lookup = 48;
constexpr std::size_t bytes_per_subgraph_lookup = 256; // A subgraph's entries bypass the allocator.
constexpr std::size_t bytes_between_probes = std::size_t{8} << 20U;
constexpr std::size_t max_token_size = std::size_t{2} << 20U; // The scanner reads a token anew for each block.

enum class Halt : std::uint8_t { none, too_large, long_token, no_memory };

struct Meter {
    std::string_view unread{};
    Agraph_t* graph = nullptr;
    std::size_t allowed = SIZE_MAX;
    std::size_t spent = 0; ///< Nothing is given back, so this bounds time as well as memory.
    std::size_t probed = 0;
    std::size_t token_size = 0;
    bool may_jump = false;
    Halt halt = Halt::none;
    std::jmp_buf exit{};
} meter;

/// The probe touches no page.
bool has_memory(std::size_t bytes) {
    void* const room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}

void check_meter() {
    if (!meter.may_jump) {
        return;
    }
    if (meter.spent > meter.allowed || meter.token_size > max_token_size) {
        meter.halt = meter.spent > meter.allowed ? Halt::too_large : Halt::long_token;
    } else if (meter.spent > meter.probed + bytes_between_probes) {
        meter.probed = meter.spent;
        // One new attribute makes every node or edge grow at once.
        meter.halt = has_memory(4 * bytes_between_probes + meter.spent / 8) ? Halt::none : Halt::no_memory;
    }
    if (meter.halt != Halt::none) {
        meter.may_jump = false;
        std::longjmp(meter.exit, 1);
    }
}

int feed_scanner(void* /*channel*/, char* buffer, int size) {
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
    if (operation == DT_SEARCH && AGTYPE(edge) == 0 && meter.may_jump && meter.spent > meter.allowed) {
        dtextract(edges);
        check_meter();
    }
    return edges->meth->searchf(edges, edge, operation);
}

void* look_up_string(Dt_t* strings, void* entry, int operation) {
    meter.token_size = 0;
    if (operation == DT_SEARCH) {
        meter.spent += 8 + std::strlen(*reinterpret_cast<char**>(static_cast<char*>(entry) + strings->disc->key));
    }
    return strings->meth->searchf(strings, entry, operation);
}

void watch_graph(Agraph_t* /*parent*/, Agobj_t* object, void* /*state*/) {
    auto* const graph = reinterpret_cast<Agraph_t*>(object);
    graph->e_id->searchf =
        graph == graph->root ? look_up_edge<bytes_per_lookup> : look_up_edge<bytes_per_subgraph_lookup>;
    if (graph->clos->strdict != nullptr) {
        graph->clos->strdict->searchf = look_up_string;
    }
}

/// A graph keeps pointers to these hooks.
Agdisc_t* metered_discipline() {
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

/// The result is null after an error or a jump.
Agraph_t* read_metered() {
    meter.graph = nullptr;
    if (setjmp(meter.exit) != 0) {
        return nullptr;
    }
    meter.may_jump = true;
    Agraph_t* const graph = agread(nullptr, metered_discipline());
    meter.may_jump = false;
    return graph;
}

/// A parser that was cut short still holds its stack. A syntax error makes it free that and the graph, and tell its
/// line.
void abandon(Agraph_t* graph) {
    aaglex_destroy();
    meter.unread = "}";
    agconcat(graph, nullptr, metered_discipline());
}

std::string last_message() {
    const std::unique_ptr<char, decltype(&std::free)> last{aglasterr(), &std::free};
    return std::string{text::trim(last ? last.get() : "")};
}

/// The "in line N" of cgraph's message moves to where errors have their line.
text::InputError to_error(std::string message, const std::string& source) {
    constexpr std::string_view marker = " in line ";
    constexpr std::size_t longest = 200;
    std::size_t line = 0;
    if (const std::size_t start = message.find(marker); start != std::string::npos) {
        const std::size_t digits = start + marker.size();
        const std::size_t end = std::min(message.find_first_not_of("0123456789", digits), message.size());
        line = text::parse_integer<std::size_t>(message.substr(digits, end - digits)).value_or(0);
        message.erase(start, end - start);
    }
    message.resize(std::min({message.size(), message.find('\n'), longest}));
    if (meter.halt == Halt::too_large) {
        message = fmt::format("subgraphs and attributes expand to more than {} MB", meter.allowed / 1'000'000);
    } else if (meter.halt == Halt::long_token) {
        message = fmt::format("a name, a string or a comment may hold {} MiB at most", max_token_size >> 20U);
    } else if (message.starts_with("memory exhausted")) {
        message = "the statement is too long a chain, or nests too deep; split it";
    }
    return {source, line, message.empty() ? "syntax error" : text::printable(message)};
}

/// The result is null at the end of the text.
DotGraph next_graph(const std::string& source) {
    const agerrlevel_t shown = agseterr(AGMAX); // Messages are kept, not printed.
    agerr(AGWARN, "\n");                        // This hides the last message.
    agreseterrors();
    Agraph_t* const read = read_metered();
    const bool has_failed = agreseterrors() != 0;
    std::string message = last_message();
    const bool is_cut_short = meter.halt != Halt::none || (has_failed && read != nullptr);
    DotGraph graph{is_cut_short ? nullptr : read};
    if (is_cut_short) {
        abandon(meter.graph);
        message = meter.halt == Halt::none ? message : last_message();
    }
    agseterr(shown);
    if (meter.halt == Halt::no_memory) {
        throw std::bad_alloc{};
    }
    // A warning counts too: it means that some text was ignored.
    if (has_failed || meter.halt != Halt::none || !message.empty()) {
        throw to_error(message, source);
    }
    return graph;
}

} // namespace

DotGraph parse_dot(std::string_view dot, const std::string& source) {
    dot = text::trim_end(dot);
    dot.remove_suffix(dot.ends_with(';') ? 1 : 0); // People end a graph as they would a class.
    meter = {.unread = dot, .allowed = spare_bytes + bytes_per_file_byte * dot.size()};
    aaglex_destroy();
    agsetfile(nullptr);
    DotGraph graph = next_graph(source);
    if (!graph) {
        throw text::InputError{source, "there is no graph"};
    }
    if (next_graph(source)) {
        throw text::InputError{source, "there are several graphs; keep one"};
    }
    return graph;
}

} // namespace forage::graph::detail
