export const fitCommand = {
  help: `Fits each app to what was measured on a real cluster, replays the load, and says how far the replay is from the measurements.

Usage:
  scalescope fit FILE... --load F --cpu F [--memory F] [--replicas F] [--out FILE] [--json]
  scalescope fit FILE... --queries prometheus|google [--metric NAME] [--cluster NAME]

FILE is as for scalescope run. Each F is a CSV table or the JSON of Prometheus' query_range,
in which a column's heading or a label's value names the workload. Each option may be repeated.

Options:
  --load F        Requests per second, with those from other apps.
  --cpu F         Cores, summed over the workload's pods, unless a unit says otherwise.
  --memory F      Bytes, summed over the workload's pods, unless a unit says otherwise.
  --replicas F    The number of pods.
  --out FILE      Write the fitted scenario, with the measurements. It never overwrites a file.
  --json          Print one JSON object.
  --queries WHERE Print the commands that fetch the four files from Prometheus or Google's managed service.
  --metric NAME   The counter of requests in those commands. Default: http_requests_total.
  --cluster NAME  Limit those commands to the series with this cluster label.

--per, --dates, --decimal, --repeats, --time-unit, --time-zone and --strict are as for scalescope run.`,
  needs: (option: string): string =>
    `fit needs --${option} with a file of measurements. --queries prometheus prints the commands that fetch them.`,
  refused: 'Nothing was fitted, because a file of measurements was refused.',
};
