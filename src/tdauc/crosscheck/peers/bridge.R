# Answers the cross-checker's lines of JSON with one of R's packages: Rscript bridge.R PACKAGE CALL

arguments <- commandArgs(trailingOnly = TRUE)
# These two look for Surv and Hist on the search path.
needed <- list(riskRegression = c("survival", "prodlim"), timeROC = "survival")[[arguments[1]]]
for (package in c(needed, arguments[1])) {
  suppressPackageStartupMessages(library(package, character.only = TRUE))
}

risk_regression <- function(x, se) {
  data <- data.frame(time = x$time, status = x$status)
  scored <- Score(
    list(score = matrix(x$score)), Hist(time, status) ~ 1, data = data, times = x$horizon,
    cause = if (is.null(x$cause)) 1 else x$cause, metrics = "auc", null.model = FALSE, se.fit = se
  )
  scored$AUC$score
}

time_roc <- function(x, iid = FALSE) {
  timeROC(x$time, x$status, x$score, cause = 1, weighting = "marginal", times = x$horizon, iid = iid)
}

# With one cause, timeROC's result has other names. It also puts a horizon of 0 before a single one.
last <- function(fit, name, name_for_one_cause) {
  tail(if (is.null(fit[[name]])) fit[[name_for_one_cause]] else fit[[name]], 1)
}

calls <- list(
  riskRegression = list(
    auc = function(x) risk_regression(x, FALSE)$AUC,
    se = function(x) risk_regression(x, TRUE)$se
  ),
  timeROC = list(
    AUC_1 = function(x) last(time_roc(x), "AUC_1", "AUC"),
    AUC_2 = function(x) last(time_roc(x), "AUC_2", "AUC"),
    se = function(x) tail(time_roc(x, iid = TRUE)$inference$vect_sd_1, 1)
  ),
  pROC = list(
    default = function(x) auc(x$outcome, x$score, quiet = TRUE),
    directed = function(x) auc(x$outcome, x$score, levels = c(0, 1), direction = "<")
  ),
  survivalROC = list(
    KM = function(x) survivalROC(x$time, x$status, x$score, predict.time = x$horizon, method = "KM")$AUC
  )
)
compute <- calls[[arguments[1]]][[arguments[2]]]

input <- file("stdin", open = "r")
while (length(line <- readLines(input, n = 1))) {
  sink(stderr())  # whatever a package prints is no part of the reply
  reply <- tryCatch(
    as.numeric(suppressMessages(suppressWarnings(compute(jsonlite::fromJSON(line))))),
    error = function(error) list(error = conditionMessage(error))
  )
  sink()
  cat(jsonlite::toJSON(reply, auto_unbox = TRUE, digits = I(17), na = "null"), "\n", sep = "")
  flush(stdout())
}
