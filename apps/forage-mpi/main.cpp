#include "os/machine.hpp"
#include "output/answers.hpp"
#include "registry.hpp"

#include <forage/detail/mpi_transport.hpp>
#include <forage/plugin/command.hpp>

#include <cstdio>

namespace {

unsigned ranks_on_this_machine() {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int count = 1;
    MPI_Comm_size(machine, &count);
    MPI_Comm_free(&machine);
    return static_cast<unsigned>(count);
}

int run_on_ranks(const std::vector<std::string>& words) {
    forage::detail::MpiTransport control{MPI_COMM_WORLD};
    forage::detail::MpiTransport searches{MPI_COMM_WORLD};
    return forage::plugin::detail::run_on_ranks(forage::built_in_plugins(), words, control, searches,
                                                ranks_on_this_machine());
}

} // namespace

int main(int count, char** words) {
    forage::plugin::detail::keep_freed_memory();
    // Threads answer the entries of a batch, and only this one calls MPI.
    int provided = MPI_THREAD_SINGLE;
    MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &provided);
    if (provided < MPI_THREAD_FUNNELED) {
        static_cast<void>(
            std::fputs("forage: this MPI library does not allow threads (MPI_THREAD_FUNNELED)\n", stderr));
        MPI_Abort(MPI_COMM_WORLD, exit_code_of(forage::plugin::detail::Verdict::invalid));
    }
    const int code = run_on_ranks({words + (count > 0 ? 1 : 0), words + count});
    MPI_Finalize();
    return code;
}
