package script

import (
	"cmp"
	"math"
	"time"
)

// Day and Night are the events of the game's day.
const (
	Day   Event = "day"
	Night Event = "night"
)

func init() {
	addEvents(
		eventInfo{Day, "host", AreaOrEntityKind, false, "It is day: as the area or entity starts, or at the first dawn since it was last told."},
		eventInfo{Night, "host", AreaOrEntityKind, false, "It is night: as the area or entity starts, or at the first dusk since it was last told."},
	)
	addToHosts(
		Field("time: int", "The real time, in seconds since 1970.", func(r *run) any { return r.Now.Unix() }),
		Member[*run]{"date: dict",
			"The real `year`, `month`, `day`, `weekday` (0 is Monday), `hour` and `minute`, in the world's time zone. " +
				"`days` counts that zone's dates since 1970, so it goes up by one each midnight.", (*run).date},
		Field("hour: float", "The hour of the game's day, from 0 up to 24.", func(r *run) any { return r.world.Calendar.Hour(r.Now) }),
		Field("night: bool", "Whether the game's day is between dusk and dawn.", func(r *run) any { return r.world.Calendar.IsNight(r.Now) }),
	)
}

func (r *run) date(Args) (any, error) {
	t := r.world.Calendar.Local(r.Now)
	_, offset := t.Zone()
	return r.newDict("days", int((t.Unix()+int64(offset))/(24*60*60)),
		"year", t.Year(), "month", int(t.Month()), "day", t.Day(), "weekday", weekday(t), "hour", t.Hour(), "minute", t.Minute())
}

func weekday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

// A Calendar is a world's time zone and game day.
type Calendar struct {
	Zone *time.Location // Nil means UTC.
	// DayLength is zero in a world where it is always noon.
	DayLength  time.Duration
	Dawn, Dusk float64 // Hours of the game's day.
}

// Local returns a time in the world's time zone.
func (c Calendar) Local(t time.Time) time.Time { return t.In(cmp.Or(c.Zone, time.UTC)) }

// Hour is the hour of the game's day. It follows from the real time alone, so all
// nodes agree. A day of 24 real hours shows the local time.
func (c Calendar) Hour(t time.Time) float64 {
	if c.DayLength == 0 {
		return 12
	}
	_, offset := c.Local(t).Zone()
	day := c.DayLength.Milliseconds()
	return 24 * float64(((t.UnixMilli()+int64(offset)*1000)%day+day)%day) / float64(day)
}

// IsNight reports whether the game's day is between dusk and dawn.
func (c Calendar) IsNight(t time.Time) bool {
	hour := c.Hour(t)
	return c.DayLength != 0 && (hour < c.Dawn || hour >= c.Dusk)
}

// UntilTwilight is the time to the next dawn or dusk.
func (c Calendar) UntilTwilight(t time.Time) time.Duration {
	next := c.Dusk
	if c.IsNight(t) {
		next = c.Dawn
	}
	return time.Duration(math.Mod(next-c.Hour(t)+24, 24) / 24 * float64(c.DayLength))
}

// Midnight is the start of the real day that lies some days after that of t.
func (c Calendar) Midnight(t time.Time, days int) time.Time {
	t = c.Local(t)
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, t.Location())
}
