# Usage: Rscript score.R COHORT.csv HORIZON...
# Prints riskRegression's version, its best time for Score with standard errors, the AUCs and their errors.
suppressMessages({
  library(riskRegression)
  library(prodlim)
  library(survival)
})
arguments <- commandArgs(trailingOnly = TRUE)
cohort <- read.csv(arguments[1])
horizons <- as.numeric(arguments[-1])
risks <- matrix(cohort$risk, nrow(cohort), length(horizons))
seconds <- Inf
for (round in 1:4) {
  seconds <- min(seconds, system.time(
    scored <- Score(list(risks), Hist(time, status) ~ 1, data = cohort, times = horizons, cause = 1,
                    metrics = "auc", null.model = FALSE, se.fit = TRUE)
  )[["elapsed"]])
}
cat(packageDescription("riskRegression")$Version, seconds, format(c(scored$AUC$score$AUC, scored$AUC$score$se), digits = 15))
