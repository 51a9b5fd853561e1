package main

import "github.com/spf13/cobra"

func (a *app) stopCommand() *cobra.Command {
	return &cobra.Command{
		Use: "stop", Short: "Stop the server, and wait for it", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stopped, err := a.dir().Stop(cmd.Context())
			switch {
			case err != nil:
				return err
			case stopped:
				return a.say(fields{"stopped": true}, "Stopped.")
			}
			return a.say(fields{"stopped": false}, "No server is running.")
		},
	}
}
