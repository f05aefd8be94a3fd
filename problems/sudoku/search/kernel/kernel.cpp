#include <forage/sudoku/search/kernel/kernel.hpp>

#include <vector>

namespace forage::sudoku::detail {

std::span<const Kernel* const> supported_kernels() {
    static const std::vector<const Kernel*> supported = [] {
        std::vector<const Kernel*> kernels{&portable_kernel};
#ifdef __x86_64__
        __builtin_cpu_init();
        if (__builtin_cpu_supports("avx2")) {
            kernels.push_back(&avx2_kernel);
        }
        if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512bitalg")) {
            kernels.push_back(&avx512_kernel);
        }
#endif
        return kernels;
    }();
    return supported;
}

} // namespace forage::sudoku::detail
