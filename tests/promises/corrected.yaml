# Cases of msconform 0.1 whose expectations, level or needs were wrong, and have been corrected.
# Each entry is a pattern of case ids, and the reason.
{}
