#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vmkit/support/concat.hpp>

/// HotSpot 17's -XX options that mean nothing here. Those that it has dropped, such as UseConcMarkSweepGC, stay
/// unknown: start scripts try them to learn what a VM has.
namespace vmkit::jdk::flags {

/// Each is between spaces.
inline constexpr std::string_view ignored_names =
    // Collectors
    " UseG1GC UseParallelGC UseSerialGC UseZGC UseShenandoahGC UseEpsilonGC ParallelGCThreads ConcGCThreads"
    " MaxGCPauseMillis MaxGCMinorPauseMillis GCPauseIntervalMillis GCTimeRatio GCTimeLimit GCHeapFreeLimit NewRatio"
    " OldSize TargetSurvivorRatio InitialSurvivorRatio MinSurvivorRatio InitialTenuringThreshold AlwaysTenure"
    " NeverTenure PretenureSizeThreshold MinHeapFreeRatio MaxHeapFreeRatio MinHeapSize SoftMaxHeapSize"
    " ShrinkHeapInSteps InitialRAMPercentage MinRAMPercentage InitialRAMFraction MinRAMFraction AggressiveHeap"
    " InitiatingHeapOccupancyPercent ParallelRefProcEnabled ParallelRefProcBalancingEnabled RefDiscoveryPolicy"
    " ExplicitGCInvokesConcurrent UseGCOverheadLimit UseStringDeduplication StringDeduplicationAgeThreshold"
    " SoftRefLRUPolicyMSPerMB ClassUnloading ClassUnloadingWithConcurrentMark ScavengeBeforeFullGC UseCondCardMark"
    " UseDynamicNumberOfGCThreads UseMaximumCompactionOnSystemGC GCLockerRetryAllocationCount MarkStackSize"
    " MarkStackSizeMax ParGCArrayScanChunk ResizePLAB YoungPLABSize OldPLABSize ZAllocationSpikeTolerance"
    " ZCollectionInterval ZFragmentationLimit ZProactive ZUncommit ZUncommitDelay"
    // Memory
    " UseCompressedOops UseCompressedClassPointers CompressedClassSpaceSize ObjectAlignmentInBytes CompactStrings"
    " UseTLAB ResizeTLAB MinTLABSize ZeroTLAB AlwaysPreTouch UseLargePages UseHugeTLBFS UseSHM LargePageSizeInBytes"
    " UseTransparentHugePages UseNUMA UseNUMAInterleaving HeapBaseMinAddress StringTableSize TrimNativeHeapInterval"
    " MinMetaspaceFreeRatio MaxMetaspaceFreeRatio MinMetaspaceExpansion MaxMetaspaceExpansion MetaspaceReclaimPolicy"
    " EnableContended RestrictContended ContendedPaddingWidth"
    // Threads and the system
    " UseBiasedLocking UseHeavyMonitors UseRTMLocking UseThreadPriorities ThreadPriorityPolicy VMThreadPriority"
    " CompilerThreadPriority VMThreadStackSize CompilerThreadStackSize StackShadowPages StackReservedPages"
    " StackYellowPages StackRedPages RestrictReservedStack UseContainerSupport UseContainerCpuShares"
    " PreferContainerQuotaForCPUCount AlwaysActAsServerClassMachine NeverActAsServerClassMachine MaxFDLimit"
    " UseSignalChaining AllowUserSignalHandlers UseNotificationThread GuaranteedSafepointInterval SafepointTimeout"
    " SafepointTimeoutDelay UseCountedLoopSafepoints CheckJNICalls CriticalJNINatives UseFastJNIAccessors"
    // Compilers
    " TieredCompilation CompilationMode CompileThreshold CompileThresholdScaling OnStackReplacePercentage"
    " UseOnStackReplacement CompileCommandFile CompilerDirectivesFile CompileOnly DontCompileHugeMethods"
    " UseDynamicNumberOfCompilerThreads CICompilerCountPerCPU UseCounterDecay Inline InlineSmallCode MaxInlineSize"
    " MaxInlineLevel MaxRecursiveInlineLevel MaxTrivialSize FreqInlineSize MaxNodeLimit NodeLimitFudgeFactor"
    " PerMethodRecompilationCutoff PerBytecodeRecompilationCutoff PerMethodTrapLimit DoEscapeAnalysis"
    " OptimizeStringConcat OptimizeFill TrustFinalNonStaticFields UseSuperWord AlignVector MaxVectorSize"
    " UseLoopPredicate UseProfiledLoopPredicate UseTypeSpeculation UseSSE UseAES UseSHA UseFMA UseCLMUL"
    " UseCodeCacheFlushing InitialCodeCacheSize SegmentedCodeCache NonNMethodCodeHeapSize ProfiledCodeHeapSize"
    " NonProfiledCodeHeapSize OmitStackTraceInFastThrow PreserveFramePointer DebugNonSafepoints EnableJVMCI"
    " EnableJVMCIProduct UseJVMCICompiler"
    // Classes
    " SharedArchiveFile SharedClassListFile DumpLoadedClassList ArchiveClassesAtExit UseSharedSpaces"
    " RequireSharedSpaces VerifySharedSpaces BytecodeVerificationLocal BytecodeVerificationRemote"
    " AllowRedefinitionToAddDeleteMethods AllowParallelDefineClass AlwaysLockClassLoader"
    // Diagnostics
    " UsePerfData PerfDisableSharedMem PerfDataSaveToFile StartAttachListener OnError ErrorFile ErrorFileToStderr"
    " ErrorFileToStdout ExtensiveErrorReports CreateCoredumpOnCrash ShowMessageBoxOnError SuppressFatalErrorMessage"
    " DisplayVMOutput DisplayVMOutputToStderr DisplayVMOutputToStdout LogVMOutput LogFile LogCompilation"
    " PrintCommandLineFlags PrintVMOptions PrintClassHistogram PrintConcurrentLocks PrintCodeCache"
    " PrintStringTableStatistics StackTraceInThrowable ShowHiddenFrames ExtendedDTraceProbes FlightRecorder"
    " FlightRecorderOptions StartFlightRecording ";

/// What the names of whole families start with.
inline constexpr auto ignored_families = std::to_array<std::string_view>(
    {"AdaptiveSize", "AllocatePrefetch", "BiasedLocking", "C1", "DTrace", "Eliminate", "G1", "HeapDump", "Loop",
     "Shenandoah", "TLAB", "Tier0", "Tier2", "Tier3", "Tier4", "TypeProfile", "UseAdaptive"});

inline bool is_ignored_name(std::string_view name) {
    const auto starts_name = [name](std::string_view family) { return name.starts_with(family); };
    return ignored_names.find(concat(' ', name, ' ')) != ignored_names.npos ||
           std::any_of(ignored_families.begin(), ignored_families.end(), starts_name) || name.ends_with("Intrinsic") ||
           name.ends_with("Intrinsics");
}

}  // namespace vmkit::jdk::flags
