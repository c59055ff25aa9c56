rule_files: [../docs/alerts.yml]
tests:
  - name: a healthy dealer raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="paigow"}', values: 1+0x40}
      - {series: paigow_store_up, values: 1+0x40}
      - {series: paigow_tables_stopped, values: 0+0x40}
      - {series: paigow_house_log_unsigned_seconds, values: 2+0x40}
      - {series: 'paigow_witness_silent_seconds{witness="w"}', values: 61+0x40}
      - {series: 'paigow_witness_disagrees{witness="w"}', values: 0+0x40}
      - {series: paigow_wallet_owed_oldest_seconds, values: 2+0x40}
      - {series: paigow_wallet_in_doubt, values: 0+0x40}
      - {series: paigow_wallet_paid_twice, values: 0+0x40}
      - {series: 'paigow_return_outside_band{table="tiles", days="1"}', values: 0+0x40}
      - {series: 'paigow_wallet_call_seconds_count{outcome="ok"}', values: 0+100x40}
      - {series: 'paigow_wallet_call_seconds_count{outcome="failed"}', values: 0+1x40}
      - {series: 'grpc_server_handled_total{job="paigow", grpc_code="Internal"}', values: 0+0x40}
      - {series: 'paigow_commit_seconds_bucket{le="0.128"}', values: 0+600x40}
      - {series: 'paigow_commit_seconds_bucket{le="+Inf"}', values: 0+600x40}
      - {series: 'paigow_rounds_total{game="tiles"}', values: 0+60x40}
      - {series: 'paigow_timeouts_total{game="tiles"}', values: 0+6x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 40m, exp_samples: []}
  - name: a dealer with every fault raises every alert
    interval: 1m
    input_series:
      - {series: 'up{job="paigow"}', values: 0+0x40}
      - {series: paigow_store_up, values: 0+0x40}
      - {series: paigow_tables_stopped, values: 1+0x40}
      - {series: paigow_house_log_unsigned_seconds, values: 0+60x40}
      - {series: 'paigow_witness_silent_seconds{witness="w"}', values: 0+60x40}
      - {series: 'paigow_witness_disagrees{witness="w"}', values: 1+0x40}
      - {series: paigow_wallet_owed_oldest_seconds, values: 0+60x40}
      - {series: paigow_wallet_in_doubt, values: 3+0x40}
      - {series: paigow_wallet_paid_twice, values: 1+0x40}
      - {series: 'paigow_return_outside_band{table="tiles", days="1"}', values: -1+0x40}
      - {series: 'paigow_wallet_call_seconds_count{outcome="failed"}', values: 0+10x40}
      - {series: 'grpc_server_handled_total{job="paigow", grpc_code="Internal"}', values: 0+1x40}
      - {series: 'paigow_commit_seconds_bucket{le="0.256"}', values: 0+0x40}
      - {series: 'paigow_commit_seconds_bucket{le="0.512"}', values: 0+600x40}
      - {series: 'paigow_commit_seconds_bucket{le="+Inf"}', values: 0+600x40}
      - {series: 'paigow_rounds_total{game="tiles"}', values: 0+60x40}
      - {series: 'paigow_timeouts_total{game="tiles"}', values: 0+50x40}
    promql_expr_test:
      - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 40m, exp_samples: [{value: 14}]}
