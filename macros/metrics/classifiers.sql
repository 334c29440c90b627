{# The metrics of any binary classifier, for any dbt project. Each macro is a whole select statement.

   `label`, `score` and `predicted` are columns or SQL expressions over `relation`; `group_by` is a list of columns.
   A label or a predicted class is a boolean or 0/1. A row with a null in a column that a metric needs is left out
   of that metric. `min_sample` defaults to nextbar_min_sample. #}

{# Confusion counts and metrics. Without `predicted`, a score at or above the threshold predicts the positive class. #}
{% macro classification_metrics(
    relation, label, score=none, predicted=none, group_by=[], threshold=0.5, min_sample=none
) %}
{%- do nextbar.check_classifier('classification_metrics', group_by, score or predicted, 'score or predicted') -%}
with labelled as (
    select
        {{ nextbar.leading(group_by) }}{{ nextbar.binary_class(label) }} = 1 as nextbar_is_actual,
        {% if predicted -%}
            {{ nextbar.binary_class(predicted) }} = 1
        {%- else -%}
            {{ nextbar.known_score(score) }} >= {{ nextbar.as_double(threshold) }}
        {%- endif %} as nextbar_is_called
    from {{ relation }}
),

cells as (
    select
        {{ nextbar.leading(group_by) }}{{ nextbar.confusion_flags('true', 'nextbar_is_called', 'nextbar_is_actual') }}
    from labelled
),

counts as (
    select
        {{ nextbar.leading(group_by) }}count(*) as n_rows,
        {{ nextbar.total('tp + fp + fn + tn') }} as n_classified
        {%- for cell in ['tp', 'fp', 'fn', 'tn'] %},
        {{ nextbar.total(cell) }} as {{ cell }}
        {%- endfor %}
    from cells
    {{ nextbar.group_by(group_by) }}
)

select *, {{ nextbar.confusion_metrics(min_sample) }}
from counts
{% endmacro %}


{# ROC and precision-recall points: one row for each group and threshold. #}
{% macro classification_curve(relation, label, score, group_by=[], max_points=1000, min_sample=none) %}
{%- do nextbar.check_classifier('classification_curve', group_by, score, 'score') -%}
{%- if max_points is not integer or max_points < 2 -%}
    {%- do nextbar.refuse('classification_curve needs max_points to be a whole number from 2.') -%}
{%- endif -%}
{%- set scores = nextbar.scored_rows(relation, label, score, group_by) -%}
{%- set ranked, sizes = nextbar.ranked_scores(scores, group_by), nextbar.group_sizes(scores, group_by) -%}
select {{ nextbar.leading(group_by) }}threshold, n_scores, tp, fp, fn, tn, precision, recall, f1, false_positive_rate
from ({{ nextbar.threshold_points(ranked, sizes, group_by, max_points, min_sample) }}) as curve
{% endmacro %}


{# AUC with DeLong's 95% interval, and average precision: one row for each group that has a scored row. #}
{% macro classification_auc(relation, label, score, group_by=[], min_sample=none) %}
{%- do nextbar.check_classifier('classification_auc', group_by, score, 'score') -%}
{%- set scores = nextbar.scored_rows(relation, label, score, group_by) -%}
{%- set ranked, sizes = nextbar.ranked_scores(scores, group_by), nextbar.group_sizes(scores, group_by) -%}
with joined as (
    select
        metrics.*,
        case when metrics.auc is not null then sqrt(variances.variance) end as auc_standard_error
    from ({{ nextbar.ranking_metrics(ranked, sizes, group_by, min_sample) }}) as metrics
    inner join ({{ nextbar.delong_variance(scores, group_by) }}) as variances
        on {{ nextbar.same_keys('metrics', 'variances', group_by) }}
)

select
    *,
    {%- set margin = nextbar.normal_975() ~ ' * auc_standard_error' %}
    case when auc_standard_error is not null then greatest(auc - {{ margin }}, 0) end as auc_low,
    case when auc_standard_error is not null then least(auc + {{ margin }}, 1) end as auc_high
from joined
{% endmacro %}


{% macro check_classifier(macro_name, group_by, needed, needed_name) %}
    {% if group_by is string or group_by is mapping or group_by is not sequence %}
        {% do nextbar.refuse(macro_name ~ " needs group_by to be a list of columns, such as ['folder'].") %}
    {% elif not needed %}
        {% do nextbar.refuse(macro_name ~ ' needs ' ~ needed_name ~ '.') %}
    {% endif %}
{% endmacro %}


{# 1, 0 or null. Any other class stops the query, since -1 or 2 could mean either. #}
{% macro binary_class(value) -%}
    {%- set text = 'lower(' ~ nextbar.as_text('(' ~ value ~ ')') ~ ')' -%}
    case
        when {{ text }} in ('1', 'true', '1.0') then 1
        when {{ text }} in ('0', 'false', '0.0') then 0
        when {{ text }} is not null
            then {{ nextbar.fail_query("'nextbar: a class must be true, false, 1 or 0, and one is ' || " ~ text) }}
    end
{%- endmacro %}


{# NaN would rank above every number, so it is unknown. #}
{% macro known_score(score) -%}
    nullif({{ nextbar.as_double('(' ~ score ~ ')') }}, {{ nextbar.as_double("'NaN'") }})
{%- endmacro %}


{% macro scored_rows(relation, label, score, group_by) -%}
    (
        select * from (
            select
                {{ nextbar.leading(group_by) }}{{ nextbar.known_score(score) }} as score,
                {{ nextbar.binary_class(label) }} as label
            from {{ relation }}
        ) as labelled
        where score is not null and label is not null
    )
{%- endmacro %}
