#pragma once

#include <array>
#include <string>
#include <vmkit/jdk/settings/hotspot_flags.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::jdk::flags {

/// What -XX:+PrintFlagsFinal lists on x86-64 Linux in any update, and the aliases and obsolete names that it does not.
/// PrintAssembly, PrintInlining and PrintNMTStatistics need no unlocking here.
inline constexpr auto hotspot_flags = std::to_array<flag_group>({
    {flag_lock::none, flag_type::boolean,
     " AdjustStackSizeForTLS AggressiveHeap AlignVector AllowParallelDefineClass AllowRedefinitionToAddDeleteMethods"
     " AllowUserSignalHandlers AllowVectorizeOnDemand AlwaysActAsServerClassMachine AlwaysCompileLoopMethods"
     " AlwaysLockClassLoader AlwaysPreTouch AlwaysRestoreFPU AlwaysTenure BackgroundCompilation"
     " BlockLayoutByFrequency BlockLayoutRotateLoops C1OptimizeVirtualCallProfiling C1ProfileBranches C1ProfileCalls"
     " C1ProfileCheckcasts C1ProfileInlinedCalls C1ProfileVirtualCalls C1UpdateMethodData CICompilerCountPerCPU"
     " CITime CheckJNICalls ClassUnloading ClassUnloadingWithConcurrentMark ClipInlining CompactStrings"
     " CrashOnOutOfMemoryError CreateCoredumpOnCrash CreateMinidumpOnCrash CriticalJNINatives DTraceAllocProbes"
     " DTraceMethodProbes DTraceMonitorProbes DisableAttachMechanism DisableExplicitGC DisplayVMOutputToStderr"
     " DisplayVMOutputToStdout DoEscapeAnalysis DoReserveCopyInSuperWord DontCompileHugeMethods DontYieldALot"
     " DumpReplayDataOnError DumpSharedSpaces DynamicDumpSharedSpaces EagerXrunInit EliminateAllocations"
     " EliminateAutoBox EliminateLocks EliminateNestedLocks EnableContended EnableDynamicAgentLoading"
     " ErrorFileToStderr ErrorFileToStdout EstimateArgEscape ExecutingUnitTests ExitOnOutOfMemoryError"
     " ExplicitGCInvokesConcurrent ExtendedDTraceProbes ExtensiveErrorReports FilterSpuriousWakeups FlightRecorder"
     " ForceTimeHighResolution G1PeriodicGCInvokesConcurrent G1UseAdaptiveConcRefinement G1UseAdaptiveIHOP"
     " HeapDumpAfterFullGC HeapDumpBeforeFullGC HeapDumpOnOutOfMemoryError IgnoreEmptyClassPaths"
     " IgnoreUnrecognizedVMOptions IncrementalInline Inline InlineSynchronizedMethods JavaMonitorsInStackTrace"
     " LoadExecStackDllInVMThread LoopUnswitching ManagementServer MaxFDLimit MethodFlushing NUMAStats"
     " NeverActAsServerClassMachine NeverTenure OmitStackTraceInFastThrow OptimizeFill OptimizePtrCompare"
     " OptimizeStringConcat OptoBundling OptoRegScheduling OptoScheduling PSChunkLargeArrays"
     " ParallelRefProcBalancingEnabled ParallelRefProcEnabled PartialPeelAtUnsignedTests PartialPeelLoop"
     " PerfAllowAtExitRegistration PerfBypassFileSystemCheck PerfDataSaveToFile PerfDisableSharedMem"
     " PreferContainerQuotaForCPUCount PreferInterpreterNativeStubs PreserveAllAnnotations PreserveFramePointer"
     " PrintAssembly PrintClassHistogram PrintCodeCache PrintCodeCacheOnCompilation PrintCommandLineFlags"
     " PrintCompilation PrintConcurrentLocks PrintExtendedThreadInfo PrintFlagsFinal PrintFlagsInitial"
     " PrintFlagsRanges PrintGC PrintGCDetails PrintHeapAtSIGBREAK PrintInlining PrintNMTStatistics"
     " PrintSharedArchiveAndExit PrintSharedDictionary PrintStringTableStatistics PrintTieredEvents PrintVMOptions"
     " PrintWarnings ProfileInterpreter RangeCheckElimination ReassociateInvariants RecordDynamicDumpInfo"
     " ReduceBulkZeroing ReduceFieldZeroing ReduceInitialCardMarks ReduceSignalUsage RegisterFinalizersAtInit"
     " RelaxAccessControlCheck RequireSharedSpaces ResizePLAB ResizeTLAB RestoreMXCSROnJNICalls RestrictContended"
     " RestrictReservedStack RewriteBytecodes RewriteFrequentPairs SafepointTimeout ScavengeBeforeFullGC"
     " SegmentedCodeCache ShowCodeDetailsInExceptionMessages ShowMessageBoxOnError ShrinkHeapInSteps SplitIfBlocks"
     " StackTraceInThrowable StartAttachListener SuperWordLoopUnrollAnalysis SuperWordReductions"
     " SuppressFatalErrorMessage TLABStats ThreadPriorityVerbose TieredCompilation TimeLinearScan"
     " TrapBasedNullChecks TrapBasedRangeChecks UnlockDiagnosticVMOptions UnlockExperimentalVMOptions UseAES"
     " UseAdaptiveGenerationSizePolicyAtMajorCollection UseAdaptiveGenerationSizePolicyAtMinorCollection"
     " UseAdaptiveNUMAChunkSizing UseAdaptiveSizeDecayMajorGCCost UseAdaptiveSizePolicy"
     " UseAdaptiveSizePolicyFootprintGoal UseAdaptiveSizePolicyWithSystemGC UseAddressNop UseBASE64Intrinsics"
     " UseBMI1Instructions UseBMI2Instructions UseBiasedLocking UseBimorphicInlining UseCLMUL"
     " UseCMoveUnconditionally UseCodeAging UseCodeCacheFlushing UseCompiler UseCompressedClassPointers"
     " UseCompressedOops UseCondCardMark UseContainerCpuShares UseContainerSupport UseCountLeadingZerosInstruction"
     " UseCountTrailingZerosInstruction UseCountedLoopSafepoints UseCounterDecay UseDivMod"
     " UseDynamicNumberOfCompilerThreads UseDynamicNumberOfGCThreads UseEmptySlotsInSupers UseFMA UseFPUForSpilling"
     " UseFastJNIAccessors UseFastStosb UseG1GC UseGCOverheadLimit UseHeavyMonitors UseHugeTLBFS UseInlineCaches"
     " UseInterpreter UseJumpTables UseLargePages UseLargePagesIndividualAllocation UseLinuxPosixThreadCPUClocks"
     " UseLoopCounter UseLoopInvariantCodeMotion UseLoopPredicate UseMaximumCompactionOnSystemGC UseNUMA"
     " UseNUMAInterleaving UseNewLongLShift UseNotificationThread UseOnStackReplacement UseOnlyInlinedBimorphic"
     " UseOprofile UseOptoBiasInlining UsePSAdaptiveSurvivorSizePolicy UseParallelGC UsePerfData"
     " UsePopCountInstruction UseProfiledLoopPredicate UseRTMDeopt UseRTMLocking UseSHA UseSHM UseSSE42Intrinsics"
     " UseSerialGC UseSharedSpaces UseShenandoahGC UseSignalChaining UseStoreImmI16 UseStringDeduplication"
     " UseSubwordForMaxVector UseSuperWord UseTLAB UseThreadPriorities UseTransparentHugePages UseTypeProfile"
     " UseTypeSpeculation UseUnalignedLoadStores UseVectorCmov UseXMMForArrayCopy UseXMMForObjInit UseXmmI2D"
     " UseXmmI2F UseXmmLoadAndClearUpper UseXmmRegToRegMoveAll UseZGC VerifySharedSpaces ZProactive ZUncommit"
     " ZeroTLAB "},
    {flag_lock::none, flag_type::natural,
     " AdaptiveSizeDecrementScaleFactor AdaptiveSizeMajorGCDecayTimeScale AdaptiveSizePolicyCollectionCostMargin"
     " AdaptiveSizePolicyInitializingSteps AdaptiveSizePolicyOutputInterval AdaptiveSizePolicyWeight"
     " AdaptiveSizeThroughPutPolicy AdaptiveTimeWeight AsyncLogBufferSize BaseFootPrintEstimate"
     " CodeCacheExpansionSize CompressedClassSpaceSize ConcGCThreads DefaultMaxRAMFraction ErgoHeapSizeLimit"
     " ErrorLogTimeout G1ConcRSHotCardLimit G1ConcRSLogCacheSize G1ConcRefinementGreenZone G1ConcRefinementRedZone"
     " G1ConcRefinementServiceIntervalMillis G1ConcRefinementThreads G1ConcRefinementThresholdStep"
     " G1ConcRefinementYellowZone G1ConfidencePercent G1HeapRegionSize G1HeapWastePercent G1MixedGCCountTarget"
     " G1PeriodicGCInterval G1RefProcDrainInterval G1ReservePercent G1SATBBufferEnqueueingThresholdPercent"
     " G1SATBBufferSize G1UpdateBufferSize GCDrainStackTargetSize GCHeapFreeLimit GCLockerEdenExpansionPercent"
     " GCPauseIntervalMillis GCTimeLimit GCTimeRatio HeapBaseMinAddress HeapFirstMaximumCompactionCount"
     " HeapMaximumCompactionInterval HeapSearchSteps HeapSizePerGCThread IncreaseFirstTierCompileThresholdAt"
     " InitialCodeCacheSize InitialHeapSize InitialRAMFraction InitialSurvivorRatio InitialTenuringThreshold"
     " InitiatingHeapOccupancyPercent LargePageHeapSizeThreshold LargePageSizeInBytes LoopStripMiningIter"
     " LoopStripMiningIterShortLoop MarkStackSize MarkStackSizeMax MarkSweepAlwaysCompactCount MarkSweepDeadRatio"
     " MaxDirectMemorySize MaxGCMinorPauseMillis MaxGCPauseMillis MaxHeapFreeRatio MaxHeapSize MaxMetaspaceExpansion"
     " MaxMetaspaceFreeRatio MaxMetaspaceSize MaxNewSize MaxRAM MaxRAMFraction MaxTenuringThreshold MetaspaceSize"
     " MinHeapDeltaBytes MinHeapFreeRatio MinHeapSize MinMetaspaceExpansion MinMetaspaceFreeRatio MinRAMFraction"
     " MinSurvivorRatio MinTLABSize NUMAChunkResizeWeight NUMAInterleaveGranularity NUMAPageScanRate"
     " NUMASpaceResizeRate NewRatio NewSize NewSizeThreadIncrease NonNMethodCodeHeapSize NonProfiledCodeHeapSize"
     " OldPLABSize OldSize PLABWeight ParallelGCBufferWastePct ParallelGCThreads ParallelOldDeadWoodLimiterMean"
     " ParallelOldDeadWoodLimiterStdDev PausePadding PreTouchParallelChunkSize PretenureSizeThreshold"
     " ProcessDistributionStride ProfiledCodeHeapSize PromotedPadding QueuedAllocationWarningCount"
     " ReservedCodeCacheSize SharedBaseAddress SharedSymbolTableBucketSize SoftMaxHeapSize StartAggressiveSweepingAt"
     " StringDeduplicationAgeThreshold StringTableSize SurvivorPadding SurvivorRatio TLABAllocationWeight"
     " TLABRefillWasteFraction TLABSize TLABWasteIncrement TLABWasteTargetPercent TargetPLABWastePct"
     " TargetSurvivorRatio TenuredGenerationSizeIncrement TenuredGenerationSizeSupplement"
     " TenuredGenerationSizeSupplementDecay ThresholdTolerance TrimNativeHeapInterval TypeProfileLevel"
     " YoungGenerationSizeIncrement YoungGenerationSizeSupplement YoungGenerationSizeSupplementDecay YoungPLABSize"
     " ZMarkStackSpaceLimit ZUncommitDelay "},
    {flag_lock::none, flag_type::integer,
     " ActiveProcessorCount AliasLevel AllocateInstancePrefetchLines AllocatePrefetchDistance AllocatePrefetchInstr"
     " AllocatePrefetchLines AllocatePrefetchStepSize AllocatePrefetchStyle ArrayCopyLoadStoreMaxElem"
     " AutoBoxCacheMax BCEATraceLevel BiasedLockingBulkRebiasThreshold BiasedLockingBulkRevokeThreshold"
     " BiasedLockingDecayTime BiasedLockingStartupDelay BlockLayoutMinDiamondPercentage C1InlineStackLimit"
     " C1MaxInlineLevel C1MaxInlineSize C1MaxRecursiveInlineLevel C1MaxTrivialSize CICompilerCount CompileThreshold"
     " CompilerThreadPriority CompilerThreadStackSize ConditionalMoveLimit ContendedPaddingWidth"
     " EliminateAllocationArraySizeLimit FreqInlineSize G1RSetRegionEntries G1RSetSparseRegionEntries"
     " G1RSetUpdatingPauseTimePercent HeapDumpGzipLevel InlineSmallCode InteriorEntryAlignment"
     " InterpreterProfilePercentage JavaPriority10_To_OSPriority JavaPriority1_To_OSPriority"
     " JavaPriority2_To_OSPriority JavaPriority3_To_OSPriority JavaPriority4_To_OSPriority"
     " JavaPriority5_To_OSPriority JavaPriority6_To_OSPriority JavaPriority7_To_OSPriority"
     " JavaPriority8_To_OSPriority JavaPriority9_To_OSPriority LiveNodeCountInliningCutoff LoopMaxUnroll"
     " LoopOptsCount LoopPercentProfileLimit LoopUnrollLimit LoopUnrollMin MaxBCEAEstimateLevel MaxBCEAEstimateSize"
     " MaxInlineLevel MaxInlineSize MaxJNILocalCapacity MaxJavaStackTraceDepth MaxJumpTableSize"
     " MaxJumpTableSparseness MaxLabelRootDepth MaxLoopPad MaxNodeLimit MaxRecursiveInlineLevel MaxTrivialSize"
     " MaxVectorSize MinInliningThreshold MinJumpTableSize MultiArrayExpandLimit NmethodSweepActivity"
     " NodeLimitFudgeFactor NumberOfLoopInstrToAlign ObjectAlignmentInBytes OnStackReplacePercentage"
     " OptoLoopAlignment ParGCArrayScanChunk PartialPeelNewPhiDelta PerBytecodeRecompilationCutoff"
     " PerBytecodeTrapLimit PerMethodRecompilationCutoff PerMethodTrapLimit PerfDataMemorySize"
     " PerfDataSamplingInterval PerfMaxStringConstLength PrefetchCopyIntervalInBytes PrefetchFieldsAhead"
     " PrefetchScanIntervalInBytes ProfileMaturityPercentage RTMRetryCount RefDiscoveryPolicy SafepointTimeoutDelay"
     " SelfDestructTimer SoftRefLRUPolicyMSPerMB StackRedPages StackReservedPages StackShadowPages StackYellowPages"
     " ThreadPriorityPolicy ThreadStackSize Tier0BackedgeNotifyFreqLog Tier0InvokeNotifyFreqLog"
     " Tier0ProfilingStartPercentage Tier23InlineeNotifyFreqLog Tier2BackEdgeThreshold Tier2BackedgeNotifyFreqLog"
     " Tier2CompileThreshold Tier2InvokeNotifyFreqLog Tier3BackEdgeThreshold Tier3BackedgeNotifyFreqLog"
     " Tier3CompileThreshold Tier3DelayOff Tier3DelayOn Tier3InvocationThreshold Tier3InvokeNotifyFreqLog"
     " Tier3LoadFeedback Tier3MinInvocationThreshold Tier4BackEdgeThreshold Tier4CompileThreshold"
     " Tier4InvocationThreshold Tier4LoadFeedback Tier4MinInvocationThreshold TieredCompileTaskTimeout"
     " TieredRateUpdateMaxTime TieredRateUpdateMinTime TieredStopAtLevel TrackedInitializationLimit"
     " TypeProfileArgsLimit TypeProfileMajorReceiverPercent TypeProfileParmsLimit TypeProfileWidth"
     " UnguardOnExecutionViolation UseAVX UseSSE VMThreadPriority VMThreadStackSize ValueMapInitialSize"
     " ValueMapMaxLoopSize ValueSearchLimit "},
    {flag_lock::none, flag_type::real,
     " CompileThresholdScaling EscapeAnalysisTimeout G1ConcMarkStepDurationMillis G1PeriodicGCSystemLoadThreshold"
     " InitialRAMPercentage MaxRAMPercentage MinRAMPercentage SweeperThreshold ZAllocationSpikeTolerance"
     " ZCollectionInterval ZFragmentationLimit "},
    {flag_lock::none, flag_type::text,
     " AllocateHeapAt ArchiveClassesAtExit CompilationMode CompileCommand CompileCommandFile CompileOnly"
     " DumpLoadedClassList ErrorFile ExtraSharedClassListFile FlightRecorderOptions HeapDumpPath InlineDataFile"
     " MetaspaceReclaimPolicy NativeMemoryTracking OnError OnOutOfMemoryError PerfDataSaveFile ReplayDataFile"
     " SharedArchiveConfigFile SharedArchiveFile SharedClassListFile ShenandoahGCHeuristics ShenandoahGCMode"
     " StartFlightRecording TraceJVMTI "},
    {flag_lock::none, flag_type::obsolete,
     " AssertOnSuspendWaitFailure SuspendRetryCount SuspendRetryDelay TraceSuspendWaitFailures "},
    {flag_lock::diagnostic, flag_type::boolean,
     " AbortVMOnCompilationFailure AbortVMOnSafepointTimeout AbortVMOnVMOperationTimeout AggressiveUnboxing"
     " AllowArchivingWithJavaAgent BytecodeVerificationLocal BytecodeVerificationRemote CIPrintCompileQueue"
     " CheckIntrinsics CompilerDirectivesIgnoreCompileCommands CompilerDirectivesPrint DebugInlinedCalls"
     " DebugNonSafepoints DeferInitialCardMark DeoptimizeNMethodBarriersALot DisplayVMOutput DumpPerfMapAtExit"
     " DumpPrivateMappingsInCore DumpSharedMappingsInCore DynamicallyResizeSystemDictionaries"
     " EnableThreadSMRExtraValidityChecks EnableThreadSMRStatistics ExpandSubTypeCheckAtParseTime FoldStableValues"
     " ForceUnreachable G1UsePreventiveGC G1VerifyHeapRegionCodeRoots G1VerifyRSetsDuringFullGC"
     " GCParallelVerificationEnabled HandshakeALot IdealizeClearArrayNode ImplicitNullChecks"
     " IncrementalInlineForceCleanup IncrementalInlineMH IncrementalInlineVirtual InjectGCWorkerCreationFailure"
     " InlineArrayCopy InlineClassNatives InlineMathNatives InlineNIOCheckIndex InlineNatives InlineObjectCopy"
     " InlineObjectHash InlineReflectionGetCallerClass InlineThreadNatives InlineUnsafeOps IntelJccErratumMitigation"
     " LogCompilation LogEvents LogTouchedMethods LogVMOutput MetaspaceGuardAllocations MetaspaceHandleDeallocations"
     " OptimizeExpensiveOps PauseAtExit PauseAtStartup PrintAdapterHandlers PrintBiasedLockingStatistics"
     " PrintCodeHeapAnalytics PrintCompilation2 PrintInterpreter PrintIntrinsics PrintMetaspaceStatisticsAtExit"
     " PrintMethodData PrintMethodFlushingStatistics PrintMethodHandleStubs PrintNMethods PrintNativeNMethods"
     " PrintOptoAssembly PrintPreciseBiasedLockingStatistics PrintPreciseRTMLockingStatistics PrintSignatureHandlers"
     " PrintStubCode PrintTouchedMethodsAtExit ProfileDynamicTypes ReduceNumberOfCompilerThreads SafepointALot"
     " SerializeVMOutput ShenandoahAllocFailureALot ShenandoahCASBarrier ShenandoahCloneBarrier"
     " ShenandoahDegeneratedGC ShenandoahElasticTLAB ShenandoahHumongousMoves ShenandoahIUBarrier"
     " ShenandoahLoadRefBarrier ShenandoahLoopOptsAfterExpansion ShenandoahNMethodBarrier"
     " ShenandoahOOMDuringEvacALot ShenandoahSATBBarrier ShenandoahSelfFixing ShenandoahStackWatermarkBarrier"
     " ShenandoahVerify ShowHiddenFrames ShowRegistersOnAssert SpecialArraysEquals SpecialEncodeISOArray"
     " SpecialStringCompareTo SpecialStringEquals SpecialStringIndexOf StressCCP StressCodeAging StressGCM"
     " StressIGVN StressLCM StressLdcRewrite StringDeduplicationResizeALot THPStackMitigation TraceCompilerThreads"
     " TraceSpilling TraceTypeProfile UseAESCTRIntrinsics UseAESIntrinsics UseAdler32Intrinsics UseCRC32CIntrinsics"
     " UseCRC32Intrinsics UseCharacterCompareIntrinsics UseCopySignIntrinsic UseCpuAllocPath UseDilithiumIntrinsics"
     " UseGHASHIntrinsics UseIncDec UseInlineDepthForSpeculativeTypes UseKNLSetting UseKyberIntrinsics"
     " UseLibmIntrinsic UseMD5Intrinsics UseMathExactIntrinsics UseMontgomeryMultiplyIntrinsic"
     " UseMontgomerySquareIntrinsic UseMulAddIntrinsic UseMultiplyToLenIntrinsic UseNewCode UseNewCode2 UseNewCode3"
     " UseSHA1Intrinsics UseSHA256Intrinsics UseSHA3Intrinsics UseSHA512Intrinsics UseSignumIntrinsic"
     " UseSquareToLenIntrinsic UseSwitchProfiling UseUnalignedAccesses UseVectorMacroLogic"
     " UseVectorizedMismatchIntrinsic UseVtableBasedCHA VerifyAdapterCalls VerifyAfterGC VerifyBeforeExit"
     " VerifyBeforeGC VerifyBeforeIteration VerifyDuringGC VerifyDuringStartup VerifyMethodHandles"
     " VerifyObjectStartArray VerifyReceiverTypes VerifyRememberedSets VerifyStringTableAtExit WhiteBoxAPI"
     " ZStressRelocateInPlace ZVerifyForwarding ZVerifyMarking ZVerifyObjects ZVerifyRoots ZVerifyViews "},
    {flag_lock::diagnostic, flag_type::natural,
     " AvgMonitorsPerThreadEstimate CodeCacheMinBlockLength GCLockerRetryAllocationCount HandshakeTimeout"
     " LogEventsBufferEntries MallocMaxTestWords NoAsyncDeflationProgressMax StressSeed StringDeduplicationHashSeed"
     " VerifyGCStartAt ZStatisticsInterval "},
    {flag_lock::diagnostic, flag_type::integer,
     " AVX3Threshold AbortVMOnVMOperationTimeoutDelay ArchiveRelocationMode ArrayOperationPartialInlineSize"
     " AsyncDeflationInterval CompilerDirectivesLimit DiagnoseSyncOnValueBasedClasses DominatorSearchLimit"
     " EliminateAllocationFieldsLimit ErrorLogPrintCodeLimit G1SummarizeRSetStatsPeriod"
     " GuaranteedAsyncDeflationInterval GuaranteedSafepointInterval HotMethodDetectionLimit InitArrayShortSize"
     " InlineFrequencyCount MinPassesBeforeFlush MonitorDeflationMax MonitorUnlinkBatch"
     " MonitorUsedDeflationThreshold RepeatCompilation ScavengeRootsInCode ShenandoahVerifyLevel Tier0Delay"
     " TieredOldPercentage UseBootstrapCallInfo VerifyArchivedFields VerifyGCLevel "},
    {flag_lock::diagnostic, flag_type::text,
     " AbortVMOnException AbortVMOnExceptionMessage CompilerDirectivesFile ControlIntrinsic DisableIntrinsic LogFile"
     " PauseAtStartupFile PrintAssemblyOptions VerifyGCType VerifySubSet "},
    {flag_lock::experimental, flag_type::boolean,
     " AlwaysAtomicAccesses AlwaysSafeConstructors BootstrapJVMCI DisablePrimordialThreadGuardPages EagerJVMCI"
     " EnableJVMCI EnableJVMCIProduct EnableVectorAggressiveReboxing EnableVectorReboxing EnableVectorSupport"
     " EpsilonElasticTLAB EpsilonElasticTLABDecay G1EagerReclaimHumongousObjects"
     " G1EagerReclaimHumongousObjectsWithStaleRefs G1UseReferencePrecleaning JVMCICountersExcludeCompiler"
     " JVMCIPrintProperties PostLoopMultiversioning PrintBootstrap ShenandoahAlwaysClearSoftRefs"
     " ShenandoahEvacReserveOverflow ShenandoahImplicitGCInvokesConcurrent ShenandoahPacing ShenandoahRegionSampling"
     " ShenandoahSuspendibleWorkers ShenandoahUncommit TrustFinalNonStaticFields UseCriticalCompilerThreadPriority"
     " UseCriticalJavaThreadPriority UseEpsilonGC UseFastUnorderedTimeStamps UseJVMCICompiler UseJVMCINativeLibrary"
     " UseRTMForStackLocks UseRTMXendForLockBusy UseVectorStubs "},
    {flag_lock::experimental, flag_type::natural,
     " ArrayAllocatorMallocLimit CodeCacheSegmentSize EpsilonMaxTLABSize EpsilonMinHeapExpand EpsilonPrintHeapSteps"
     " EpsilonTLABDecayTime EpsilonUpdateCountersStep G1AdaptiveIHOPNumInitialSamples G1EagerReclaimRemSetThreshold"
     " G1MaxNewSizePercent G1MixedGCLiveThresholdPercent G1NewSizePercent G1OldCSetRegionThresholdPercent"
     " G1RebuildRemSetChunkSize InlineCacheBufferSize ReferencesPerThread ShenandoahAdaptiveSampleFrequencyHz"
     " ShenandoahAdaptiveSampleSizeSeconds ShenandoahAllocSpikeFactor ShenandoahAllocationThreshold"
     " ShenandoahControlIntervalAdjustPeriod ShenandoahControlIntervalMax ShenandoahControlIntervalMin"
     " ShenandoahCriticalFreeThreshold ShenandoahEvacReserve ShenandoahFullGCThreshold ShenandoahGarbageThreshold"
     " ShenandoahGuaranteedGCInterval ShenandoahImmediateThreshold ShenandoahInitFreeThreshold"
     " ShenandoahLearningSteps ShenandoahMarkLoopStride ShenandoahMaxRegionSize ShenandoahMaxSATBBufferFlushes"
     " ShenandoahMinFreeThreshold ShenandoahMinRegionSize ShenandoahPacingCycleSlack ShenandoahPacingIdleSlack"
     " ShenandoahPacingMaxDelay ShenandoahParallelRegionStride ShenandoahRegionSize ShenandoahSATBBufferSize"
     " ShenandoahTargetNumRegions ShenandoahUncommitDelay ShenandoahUnloadClassesFrequency"
     " StringDeduplicationCleanupDeadMinimum StringDeduplicationInitialTableSize SymbolTableSize"
     " WorkStealingHardSpins WorkStealingSleepMillis WorkStealingSpinToYieldRatio WorkStealingYieldsBeforeSleep "},
    {flag_lock::experimental, flag_type::integer,
     " G1ExpandByPercentOfAvailable JVMCICounterSize JVMCIEventLogLevel JVMCIHostThreads JVMCINMethodSizeLimit"
     " JVMCIThreads JVMCITraceLevel PerMethodSpecTrapLimit RTMAbortRatio RTMAbortThreshold"
     " RTMLockingCalculationDelay RTMLockingThreshold RTMSpinLoopCount RTMTotalCountIncrRate"
     " ShenandoahHumongousThreshold ShenandoahMarkScanPrefetch ShenandoahRegionSamplingRate"
     " SpecTrapLimitExtraEntries StringDeduplicationCleanupDeadPercent TimerSlack hashCode "},
    {flag_lock::experimental, flag_type::real,
     " EpsilonTLABElasticity G1LastPLABAverageOccupancy ObjectCountCutOffPercent ShenandoahAdaptiveDecayFactor"
     " ShenandoahAdaptiveInitialConfidence ShenandoahAdaptiveInitialSpikeThreshold ShenandoahEvacWaste"
     " ShenandoahPacingSurcharge StringDeduplicationGrowTableLoad StringDeduplicationShrinkTableLoad"
     " StringDeduplicationTargetTableLoad "},
    {flag_lock::experimental, flag_type::text, " JVMCILibDumpJNIConfig JVMCILibPath "},
});

VMKIT_DECL const flag_group* find_hotspot_flag(std::string_view name) {
    if (name.find(' ') != name.npos) return nullptr;
    const std::string word = formatted(" {} ", name);
    for (const flag_group& group : hotspot_flags) {
        if (group.names.find(word) != std::string_view::npos) return &group;
    }
    return nullptr;
}

}  // namespace vmkit::jdk::flags
