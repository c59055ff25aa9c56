# Prometheus alert rules for a dealer that is scraped as job "paigow". docs/operator/monitoring.md says what to do about each.
groups:
  - name: paigow
    rules:
      - alert: PaigowDealerDown
        expr: up{job="paigow"} == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The dealer does not answer"}
      - alert: PaigowStoreDown
        expr: paigow_store_up == 0
        for: 30s
        labels: {severity: page}
        annotations: {summary: "The store takes no writes, so nobody can play"}
      - alert: PaigowTableStopped
        expr: paigow_tables_stopped > 0
        labels: {severity: page}
        annotations: {summary: "A fault has stopped a table, with its stakes in escrow"}
      - alert: PaigowBotFailed
        expr: increase(paigow_bot_failures_total[15m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "A bot has failed, so the dealer makes plain moves for it and for absent players"}
      - alert: PaigowWalletOwed
        expr: max(paigow_wallet_owed_oldest_seconds) > 300
        labels: {severity: page}
        annotations: {summary: "The wallet has not taken a credit or a rollback for five minutes"}
      - alert: PaigowWalletInDoubt
        expr: max(paigow_wallet_in_doubt) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "A restore has left stakes in doubt, and players wait for them until the wallet's statement is reconciled"}
      - alert: PaigowWalletPaidTwice
        expr: max(paigow_wallet_paid_twice) > 0
        labels: {severity: page}
        annotations: {summary: "The wallet has taken a credit or a rollback that was also settled by hand"}
      - alert: PaigowWalletFailing
        expr: sum(rate(paigow_wallet_call_seconds_count{outcome="failed"}[5m])) > 0.1 * sum(rate(paigow_wallet_call_seconds_count[5m]))
        for: 5m
        labels: {severity: page}
        annotations: {summary: "The wallet is failing more than one call in ten"}
      - alert: PaigowReturnOutsideBand
        expr: max by (table, days) (abs(paigow_return_outside_band)) > 0
        labels: {severity: page}
        annotations: {summary: "A table has paid its players more, or less, than chance and their play can explain"}
      - alert: PaigowHouseLogUnsigned
        expr: paigow_house_log_unsigned_seconds > 300
        labels: {severity: page}
        annotations: {summary: "The house log has not been signed for five minutes"}
      - alert: PaigowWitnessSilent
        expr: min by (witness) (paigow_witness_silent_seconds) > 300
        labels: {severity: ticket}
        annotations: {summary: "A witness has cosigned nothing for five minutes"}
      - alert: PaigowWitnessDisagrees
        expr: max by (witness) (paigow_witness_disagrees) > 0
        labels: {severity: page}
        annotations: {summary: "A witness has cosigned changes that the store does not have"}
      - alert: PaigowInternalErrors
        expr: sum by (instance) (increase(grpc_server_handled_total{job="paigow", grpc_code="Internal"}[10m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "Calls are failing inside the dealer"}
      - alert: PaigowSlowCommits
        expr: histogram_quantile(0.99, rate(paigow_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One commit in a hundred takes over 250 ms"}
      - alert: PaigowManyTimeouts
        expr: sum(rate(paigow_timeouts_total{game=~"tiles|poker"}[15m])) > 0.5 * sum(rate(paigow_rounds_total{game=~"tiles|poker"}[15m])) > 0.05
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Players are running out of time in most rounds"}
