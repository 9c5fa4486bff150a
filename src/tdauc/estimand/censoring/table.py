"""Every censoring model that a user can name."""

from tdauc.estimand.censoring.cox import Cox
from tdauc.estimand.censoring.imputed import Imputed
from tdauc.estimand.censoring.kaplan_meier import KaplanMeier
from tdauc.estimand.censoring.known import Known
from tdauc.estimand.censoring.unweighted import Unweighted

CensoringModel = KaplanMeier | Cox | Known | Unweighted | Imputed
